import { medianTime, numbers } from "./numbers.js";

async function python(options) {
  const { loadPyodide } = await import("/node_modules/pyodide/pyodide.mjs");
  return loadPyodide(options);
}

async function shippedRuntime(wheels) {
  const pyodide = await python({ stdLibURL: "/.cache/runtime/python_stdlib.zip" });
  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  for (const wheel of wheels) {
    pyodide.unpackArchive(await (await fetch(wheel)).arrayBuffer(), "zip", { extractDir });
  }
  return pyodide;
}

function asRows({ rows, columns }, lead) {
  const { x, y } = numbers(rows, columns);
  return [Array.from(y, (_, row) => [...lead, ...x.map((column) => column[row])]), Array.from(y)];
}

const TASKS = {
  async stock({ wheels }) {
    const address = (name) => location.origin + wheels.find((wheel) => wheel.includes(name));
    const pyodide = await python();
    await pyodide.loadPackage(address("micropip"));
    await pyodide.pyimport("micropip").install.callKwargs(address("numpy"), { deps: false });
    pyodide.runPython("import numpy");
  },

  async linreg({ rows, columns, wheels }) {
    const pyodide = await shippedRuntime(wheels);
    const { x, y } = numbers(rows, columns);
    pyodide.globals.set("given", [...x, y]);
    pyodide.runPython(`
import numpy as np
from linreg_core import Table, fit
names = [*(f"x{j}" for j in range(${columns})), "y"]
arrays = {name: np.frombuffer(values.to_bytes()) for name, values in zip(names, given)}
def solve(**settings):
    model = fit(Table.from_numbers(arrays), **settings)
    assert len(model.se) == len(names) and np.isfinite(model.se).all()
    return float(model.theta[1])
`);
    const solve = pyodide.globals.get("solve");
    const descent = { method: "gradient", alpha: 0.1, iterations: 1500 };
    const normal = await medianTime(() => solve());
    return { ...normal, descentMs: (await medianTime(() => solve.callKwargs(descent))).ms };
  },

  async heap({ file, wheels }) {
    const pyodide = await shippedRuntime(wheels);
    const session = pyodide.pyimport("linreg_core.page.bridge").Session();
    session.load("data", new Uint8Array(await (await fetch(file)).arrayBuffer()));
    const reply = session.call("fit", '{"settings": {}, "may_take_long": true}', () => {});
    const { rows_used, terms } = JSON.parse(reply).value.model;
    return { heap: pyodide._module.HEAP8.length, matrix: 8 * rows_used * terms.length };
  },

  async mathjs(shape) {
    const { inv, multiply, transpose } = await import("/.cache/peers.js");
    const [x, y] = asRows(shape, [1]);
    return medianTime(() => {
      const xt = transpose(x);
      return multiply(multiply(inv(multiply(xt, x)), xt), y)[1];
    });
  },

  async "ml-regression"(shape) {
    const { Regression } = await import("/.cache/peers.js");
    const [x, y] = asRows(shape, []);
    const column = y.map((value) => [value]);
    return medianTime(() => new Regression(x, column, { statistics: true }).weights[0][0]);
  },
};

self.onmessage = ({ data: { task, given } }) =>
  TASKS[task](given).then(
    (result) => postMessage({ result }),
    (error) => postMessage({ error: String(error) }),
  );
