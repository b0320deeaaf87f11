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

const TASKS = {
  async stock({ wheels }) {
    const address = (name) => location.origin + wheels.find((wheel) => wheel.includes(name));
    const pyodide = await python();
    await pyodide.loadPackage(address("micropip"));
    await pyodide.pyimport("micropip").install.callKwargs(address("numpy"), { deps: false });
    pyodide.runPython("import numpy");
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
};

self.onmessage = ({ data: { task, given } }) =>
  TASKS[task](given).then(
    (result) => postMessage({ result }),
    (error) => postMessage({ error: String(error) }),
  );
