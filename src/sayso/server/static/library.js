// The dialog of sources: list and remove them, and see how a file is read before it is added.

import { request, tell } from "./api.js";
import { contents, drawPreview, element } from "./preview.js";

const byId = (id) => document.getElementById(id);
const dialog = byId("library");
const form = byId("upload");
const confirmButton = byId("confirm-upload");
const NAMES_SHOWN = 3;
let sources = [];
let file = null;
let reading = null;

async function refresh() {
  const holdings = await (await request("v1/sources")).json();
  sources = holdings.sources;
  byId("source-count").textContent = sources.length;
  byId("starter").hidden = byId("examples").hidden = !holdings.starter;
  byId("against").textContent = describe(holdings);
  byId("sources").replaceChildren(...sources.map((source) => listItem(source, !holdings.starter)));
}

function describe({ starter }) {
  if (starter) return "You have no library yet, so claims are checked against a small starter. Add your files under Sources.";
  if (!sources.length) return "Your library is empty, so no claim can be settled. Add your files under Sources.";
  const names = sources.slice(0, NAMES_SHOWN).map((source) => source.name);
  if (sources.length > NAMES_SHOWN) names.push(`${sources.length - NAMES_SHOWN} more`);
  return `Claims are checked against ${new Intl.ListFormat("en-GB").format(names)}.`;
}

function listItem(source, isRemovable) {
  const details = [contents(source)];
  if (isRemovable) details.push(`added ${source.added.slice(0, 10)}`);
  if (sources.some((other) => other !== source && other.name === source.name)) details.push(source.path);
  const item = element("li", element("div", source.name, element("small", details.join(" · "))));
  if (isRemovable) item.append(removeButton(source));
  return item;
}

/** The first press asks, since an uploaded file cannot be had back from the server. */
function removeButton(source) {
  const button = element("button");
  const ask = (isAsking) => {
    button.textContent = isAsking ? "Really remove" : "Remove";
    button.ariaLabel = `${button.textContent} ${source.name}`;
    button.classList.toggle("danger", isAsking);
  };
  const remove = async () => {
    await request(`v1/sources/${encodeURIComponent(source.path)}`, { method: "DELETE" });
    await refresh();
    notify(`Removed ${source.name}.`);
    byId("file").focus();
  };
  button.onclick = () => (button.matches(".danger") ? attempt(remove) : ask(true));
  button.onblur = () => ask(false);
  ask(false);
  return button;
}

function choose(chosen) {
  file = chosen;
  reading?.abort();
  form.reset();
  byId("file").value = "";
  byId("reading").open = false;
  byId("shelf").hidden = Boolean(file);
  form.hidden = !file;
  byId("upload-name").textContent = file?.name ?? "";
  byId(file ? "upload-name" : "file").focus();
  if (file) attempt(inspect);
}

async function inspect() {
  reading?.abort();
  const { signal } = (reading = new AbortController());
  const isKnown = sources.some((source) => source.path === `upload:${file.name.normalize()}`);
  confirmButton.textContent = isKnown ? "Replace in the library" : "Add to the library";
  confirmButton.disabled = true;
  byId("preview").replaceChildren(element("p", "Reading…"));
  try {
    const preview = await send("POST", "v1/inspect", signal);
    byId("preview").replaceChildren(...drawPreview(preview, reword));
    confirmButton.disabled = false;
  } catch (error) {
    if (signal.aborted) return;
    byId("preview").replaceChildren();
    // The fields are of use only where the advice names one.
    byId("reading").open ||= reword(error.message) !== error.message;
    throw error;
  }
}

async function add() {
  const label = confirmButton.textContent;
  const controls = [...form.elements];
  const adding = send("PUT", "v1/sources");
  confirmButton.textContent = "Adding…";
  for (const control of controls) control.disabled = true;
  try {
    const { source, notices } = await adding;
    await refresh();
    choose(null);
    notify(`Added ${source.name}: ${contents(source)}.`, ...notices);
  } finally {
    confirmButton.textContent = label;
    for (const control of controls) control.disabled = false;
  }
}

async function send(method, route, signal) {
  const options = new URLSearchParams([...new FormData(form)].filter(([, value]) => value.trim()));
  const path = `${route}/${encodeURIComponent(file.name)}?${options}`;
  return (await request(path, { method, body: file, signal })).json();
}

/** The readers' advice names options of the command line. Here each is a field with a label. */
function reword(message) {
  return message.replace(/--([a-z-]+)/g, (option, name) => {
    const label = form.elements.namedItem(name.replace("-", "_"))?.labels?.[0];
    return label ? `“${label.firstChild.textContent.trim()}”` : option;
  });
}

function notify(...messages) {
  byId("library-notices").replaceChildren(...messages.map((message) => element("p.notice", reword(message))));
}

async function attempt(action, problem = byId("library-problem")) {
  notify();
  tell(problem);
  await action().catch((error) => tell(problem, reword(error.message)));
}

byId("open-library").addEventListener("click", () => {
  dialog.showModal();
  attempt(refresh);
});
byId("file").addEventListener("change", (event) => choose(event.target.files[0]));
byId("cancel-upload").addEventListener("click", () => attempt(async () => choose(null)));
form.addEventListener("change", () => attempt(inspect));
form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (!confirmButton.disabled) attempt(add);
});

// A browser would leave the page to show a file that is dropped on it.
document.addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
document.addEventListener("drop", (event) => {
  const { files } = event.dataTransfer;
  if (!files.length) return;
  event.preventDefault();
  if (!dialog.open) dialog.showModal();
  choose(files[0]);
  if (files.length > 1) notify(`Files are added one at a time, so only ${files[0].name} was taken.`);
});

// The command line or a colleague may have changed the library. If the server is gone, the check itself says so.
byId("ask").addEventListener("submit", () => refresh().catch(() => {}));
attempt(refresh, byId("problem"));
