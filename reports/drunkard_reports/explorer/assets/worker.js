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

async function start(settings) {
  const script = (name) => import(`./${settings.address[name]}`);
  const [files, { loadPyodide }, { default: createPyodideModule }, { play, tally }] =
    await Promise.all([download(settings), ...["pyodide.js", "pyodide.asm.js", "sampler.js"].map(script)]);
  tell("Starting the program");
  // Pyodide gets what was just fetched, and with the right type, whatever the host called it.
  const fromHost = fetch;
  self.fetch = async (url) => {
    const name = String(url).split("/").pop();
    const headers = name.endsWith(".wasm") ? { "Content-Type": "application/wasm" } : {};
    return name in files ? new Response(files[name], { headers }) : fromHost(settings.address[name]);
  };
  const pyodide = await loadPyodide({ indexURL: new URL(".", location).href, createPyodideModule });
  self.fetch = fromHost;
  pyodide.registerJsModule("drunkard_sampler", { play, tally });
  for (const name of ["libraries.zip", "drunkard.zip"]) pyodide.unpackArchive(files[name], "zip");
  return pyodide.pyimport("drunkard_reports.explorer.parts").respond;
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
    postMessage({ failure: String(error.message ?? error).trim().split("\n").pop() });
  }
};
