// Runs the reference for the board page, on Pyodide, away from the page's own thread.
// It posts {loaded: bytes} while it starts. Then it answers each {id, request} with {id, reply}.
const START = `
import pathlib, pickle
from c4conformance.present.board.session import BoardSession
BoardSession(pickle.loads(pathlib.Path("editions.pickle").read_bytes())).answer
`;

const runtimeFile = (name) => new URL(`runtime/${name}`, import.meta.url).href;

// Pyodide reports no progress, so this counts the bytes of everything that the worker fetches.
function reportDownloads() {
  const plainFetch = self.fetch;
  let loaded = 0;
  async function count(reader) {
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      loaded += chunk.value.length;
      postMessage({ loaded });
    }
  }
  self.fetch = async (...request) => {
    const response = await plainFetch(...request);
    if (!response.ok) throw new Error(`${response.url} answered ${response.status}`);
    count(response.clone().body.getReader());
    return response;
  };
}

const download = async (name) => (await fetch(runtimeFile(name))).arrayBuffer();

async function start() {
  reportDownloads();
  const { loadPyodide } = await import(runtimeFile("pyodide.mjs"));
  const [python, ...archives] = await Promise.all([loadPyodide(), download("msgspec.zip"), download("c4spec.zip")]);
  for (const archive of archives) python.unpackArchive(archive, "zip");
  return python.runPython(START);
}

const started = start();

self.onmessage = async ({ data: { id, request } }) => {
  try {
    const answer = await started;
    postMessage({ id, reply: JSON.parse(answer(JSON.stringify(request))) });
  } catch (error) {
    postMessage({ id, failure: String(error).trim().split("\n").pop() });
  }
};

// Pyodide does not pass on a failure to fetch its own files, and would wait for ever.
self.onunhandledrejection = ({ reason }) => postMessage({ failure: String(reason) });
