// Editing a draft. Each change is saved as it is made, one after another.
import { call, refresh, toast } from "./api.js";

const page = document.getElementById("briefing");
const { address } = page.dataset;
const loaded = Number(page.dataset.revision);
// For each text, the revision at which this page last knew it.
const known = new Map();
let latest = loaded;
let saving = Promise.resolve();
let unsaved = 0;

function save(request, part, body) {
  unsaved += 1;
  saving = saving.then(async () => {
    try {
      const { revision } = await call(request, { ...body, seen: known.get(part) ?? loaded });
      if (part) known.set(part, revision);
      // A gap means that someone else has edited too, which issuing must not pass over.
      if (revision === latest + 1) latest = revision;
      toast("Saved");
    } catch (error) {
      toast(error.message, { error: true });
    }
    unsaved -= 1;
  });
}

page.addEventListener("change", ({ target }) => {
  const item = target.closest("[data-item]")?.dataset.item;
  if (!item) {
    const [title, summary] = ["title", "summary"].map((id) => document.getElementById(id).value);
    save(`PUT ${address}/opening`, "opening", { title, summary });
  } else if (target.type === "checkbox") {
    save(`PATCH ${address}/items`, null, { item, included: target.checked });
  } else {
    save(`PATCH ${address}/items`, item, { item, text: target.value });
  }
});

// The click that leaves a field must wait for that field to be saved.
page.addEventListener("click", (event) => {
  const control = event.target.closest("a, button");
  if (!control || !unsaved) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  saving.then(() => control.click());
}, true);

addEventListener("beforeunload", (event) => {
  document.activeElement?.blur();
  if (unsaved) event.preventDefault();
});

document.getElementById("issue").addEventListener("click", async () => {
  if (!confirm("Issue this briefing? It can then no longer be changed.")) return;
  try {
    refresh(await call(`POST ${address}/issue`, { seen: latest }));
  } catch (error) {
    toast(error.message, { error: true });
  }
});
