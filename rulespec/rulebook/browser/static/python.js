// Runs rulespec in a worker, so that the page stays responsive.
//
//   const python = startPython({ libraries: ["tomli"], onProgress: (fraction) => ... });
//   await python.ready;  // The addresses of the files loaded. Rejects if Python cannot start.
//   await python.call("package.module:function", "an argument", 2);
//
// Arguments and results are whatever JSON can hold. A call waits until Python is ready, and
// rejects with the traceback if the function raises. `libraries` are named in bundle.py.

export function startPython({ libraries = [], onProgress = () => {} } = {}) {
  const waiting = new Map();
  let worker;
  let sent = 0;
  const send = (message) =>
    new Promise((resolve, reject) => {
      waiting.set(++sent, { resolve, reject });
      worker.postMessage({ id: sent, ...message });
    });
  const start = async () => {
    worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }) => {
      if ("progress" in data) return onProgress(data.progress);
      const { resolve, reject } = waiting.get(data.id);
      waiting.delete(data.id);
      return "error" in data ? reject(new Error(data.error)) : resolve(data.result);
    };
    worker.onerror = (event) => {
      const error = new Error(event.message || "worker.js could not be loaded");
      for (const { reject } of waiting.values()) reject(error);
    };
    return send({ libraries });
  };
  const ready = start();
  const call = async (name, ...values) => {
    await ready;
    return JSON.parse(await send({ name, values: JSON.stringify(values) }));
  };
  return { ready, call };
}
