import { numbers, timed } from "./numbers.js";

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

async function withColumns({ rows, columns, wheels }) {
  const pyodide = await shippedRuntime(wheels);
  const { x, y } = numbers(rows, columns);
  pyodide.globals.set("given", [...x, y]);
  pyodide.runPython(`
import numpy as np
names = [*(f"x{j}" for j in range(${columns})), "y"]
arrays = {name: np.frombuffer(values.to_bytes()) for name, values in zip(names, given)}
`);
  return pyodide;
}

async function withOurFit(shape) {
  const pyodide = await withColumns(shape);
  pyodide.runPython(`
from linreg_core import Table, fit
from linreg_core.api.model import analysis_of
def solve(**settings):
    model = fit(Table.from_numbers(arrays), **settings)
    assert len(model.se) == len(arrays) and np.isfinite(model.se).all()
    return float(model.theta[1])
`);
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

  async linreg(shape) {
    return timed((await withOurFit(shape)).globals.get("solve"));
  },

  async "linreg's other work"(shape) {
    const pyodide = await withOurFit(shape);
    pyodide.runPython(`
from linreg_core.page.bridge import Session
def as_the_page():
    session = Session()
    session._workspace.cached("table", "table", lambda: Table.from_numbers(arrays))
    assert '"model": {' in session.call("fit", '{"settings": {}, "may_take_long": true}', lambda *_: 0)
`);
    const solve = pyodide.globals.get("solve");
    const normal = await timed(() => solve());
    const page = await timed(pyodide.globals.get("as_the_page"));
    const descent = { method: "gradient", alpha: 0.1, iterations: 1500 };
    const onSums = await timed(() => solve.callKwargs(descent));
    pyodide.runPython(
      `run = analysis_of(fit(Table.from_numbers(arrays), method="gradient")).estimate.run`,
    );
    const step = await timed(
      pyodide.runPython("lambda: run.objective.gradient_on_rows(run.theta)[1]"),
    );
    return { ...normal, page: page.warm, descent: onSums.warm, stepOnRows: step.warm };
  },

  async NumPy(shape) {
    const pyodide = await withColumns(shape);
    pyodide.runPython(`
*columns, y = arrays.values()
X = np.column_stack([np.ones(len(y)), *columns]).copy(order="F")
def solve():
    # With no BLAS, einsum is far quicker than X.T @ X.
    inverse = np.linalg.inv(np.einsum("ij,ik->jk", X, X))
    theta = inverse @ np.einsum("ij,i->j", X, y)
    errors = y - np.einsum("ij,j->i", X, theta)
    np.sqrt(inverse.diagonal() * (errors @ errors) / (len(y) - len(theta)))
    return float(theta[1])
`);
    return timed(pyodide.globals.get("solve"));
  },

  async heap({ file, wheels }) {
    const pyodide = await shippedRuntime(wheels);
    const session = pyodide.pyimport("linreg_core.page.bridge").Session();
    session.load("data", new Uint8Array(await (await fetch(file)).arrayBuffer()));
    const reply = session.call("fit", '{"settings": {}, "may_take_long": true}', () => {});
    if (!JSON.parse(reply).value.model) throw new Error(reply);
    return pyodide._module.HEAP8.length;
  },

  async actions({ folder, feature, wheels }) {
    const pyodide = await shippedRuntime(wheels);
    const [code, data, list] = await Promise.all(
      ["acting.py", `${folder}/data`, `${folder}/list`].map((address) => fetch(address)),
    );
    pyodide.runPython(await code.text());
    const text = await list.text();
    const houses = text.split("\n", 31).join("\n");
    const bytes = new Uint8Array(await data.arrayBuffer());
    return pyodide.globals.get("timings")(bytes, feature, houses, text);
  },

  async mathjs(shape) {
    const { inv, multiply, transpose } = await import("/.cache/peers.js");
    const [x, y] = asRows(shape, [1]);
    return timed(() => {
      const xt = transpose(x);
      return multiply(inv(multiply(xt, x)), multiply(xt, y))[1];
    });
  },

  async "ml-regression"(shape) {
    const { Regression } = await import("/.cache/peers.js");
    const [x, y] = asRows(shape, []);
    const column = y.map((value) => [value]);
    return timed(() => new Regression(x, column, { statistics: true }).weights[0][0]);
  },
};

self.onmessage = ({ data: { task, given } }) =>
  TASKS[task](given).then(
    (result) => postMessage({ result }),
    (error) => postMessage({ error: String(error) }),
  );
