// Runs Python away from the page. It is told where the files are, and then asked for one part at a time.
const tell = (doing, done = 0, total = 0) => postMessage({ doing, done, total });

async function download({ address, downloads }) {
  const total = Object.values(downloads).reduce((sum, size) => sum + size);
  let done = 0;
  const counted = () => new TransformStream({
    transform(chunk, onward) {
      tell(`Fetching the program, ${Math.round(total / 1e6)} MB`, (done += chunk.length), total);
      onward.enqueue(chunk);
    },
  });
  return Object.fromEntries(await Promise.all(Object.keys(downloads).map(async (name) => {
    const response = await fetch(address[name]);
    if (!response.ok) throw new Error(`${name} could not be fetched (${response.status})`);
    return [name, await new Response(response.body.pipeThrough(counted())).arrayBuffer()];
  })));
}

// A Python error has its traceback first, and then its type and its message.
function causeOf(error) {
  const text = String(error.message ?? error).trim();
  return text.slice(Math.max(0, text.lastIndexOf(error.type)));
}

// Where its WebAssembly fails, Pyodide only warns, and then waits for ever. So that is compiled and
// started here, where a failure can be heard.
async function startPython({ address }, files, fail) {
  const script = (name) => import(`./${address[name]}`);
  const [module, { loadPyodide }, { default: createPyodideModule }, { play, tally }] = await Promise.all([
    WebAssembly.compile(files["pyodide.asm.wasm"]),
    ...["pyodide.js", "pyodide.asm.js", "sampler.js"].map(script),
  ]);
  WebAssembly.instantiateStreaming = (_, imports) =>
    WebAssembly.instantiate(module, imports).then((instance) => ({ module, instance }), fail);
  // Pyodide gets what was just fetched.
  const fromHost = fetch;
  self.fetch = async (url) => {
    const name = String(url).split("/").pop();
    return name in files ? new Response(files[name]) : fromHost(address[name]);
  };
  const pyodide = await loadPyodide({ indexURL: new URL(".", location).href, createPyodideModule });
  self.fetch = fromHost;
  pyodide.registerJsModule("drunkard_sampler", { play, tally });
  for (const name of ["libraries.zip", "drunkard.zip"]) pyodide.unpackArchive(files[name], "zip");
  return pyodide.pyimport("drunkard_reports.explorer.parts").respond;
}

async function start(settings) {
  const { oldestBrowsers, secondsToStart } = settings;
  const refuse = (cause) => {
    throw new Error(`this browser could not start the program. It needs WebAssembly, in ${oldestBrowsers}, or later. (${cause})`);
  };
  if (!self.WebAssembly) refuse("WebAssembly is missing or switched off");
  const files = await download(settings);
  tell("Starting the program");
  return new Promise((succeed, fail) => {
    setTimeout(fail, 1000 * secondsToStart, `It had not started after ${secondsToStart} seconds`);
    startPython(settings, files, fail).then(succeed, fail);
  }).catch((error) => {
    console.error(error);
    refuse(causeOf(error));
  });
}

let respond;
let ticket;

// No message can arrive while Python runs. So each request comes with the address of an empty
// blob, which the page revokes when it no longer wants the answer.
function isWanted() {
  try {
    const probe = new XMLHttpRequest();
    probe.open("GET", ticket, false);
    probe.send();
    return probe.status === 200;
  } catch {
    return false;
  }
}

function report(doing, done, total) {
  if (!isWanted()) throw new Error("no longer wanted");
  tell(doing, done, total);
}

onmessage = async ({ data }) => {
  try {
    if (data.settings) {
      respond = await start(data.settings);
      postMessage({ ready: true });
    } else {
      ticket = data.ticket;
      postMessage({ html: respond(data.name, data.query, report) });
    }
  } catch (error) {
    if (!data.settings && isWanted()) console.error(error);
    postMessage({ failure: causeOf(error) });
  }
};
