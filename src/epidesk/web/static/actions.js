// A form or button with data-api="POST /api/…" calls the API, then shows the page afresh.
//   data-body          JSON to send, beside the form's fields ("a.b" nests; an empty field is null)
//   data-then          where to go instead; {name} takes a value from the reply
//   data-confirm       a question to ask first
//   data-done          what to say afterwards, where the reply is no decision
//   data-changes-only  send only the fields that were edited
// A reply that is a job is followed instead.
import { call, refresh, toast } from "./api.js";
import { followJob } from "./jobs.js";

function isEdited(control) {
  if (control.options) return !control.selectedOptions[0].defaultSelected;
  return control.value !== control.defaultValue;
}

export function editedControls(form) {
  return [...form.elements].filter((control) => control.name && isEdited(control));
}

function bodyOf(source) {
  if (source.querySelector("input[type=file]")) return new FormData(source);
  const body = JSON.parse(source.dataset.body ?? "{}");
  const controls = "changesOnly" in source.dataset ? editedControls(source) : source.elements;
  for (const control of controls ?? []) {
    if (!control.name || (control.type === "radio" && !control.checked)) continue;
    const path = control.name.split(".");
    const name = path.pop();
    const parent = path.reduce((object, step) => (object[step] ??= {}), body);
    if (control.type === "checkbox" && control.hasAttribute("value")) {
      (parent[name] ??= []).push(...(control.checked ? [control.value] : []));
    } else {
      parent[name] = control.type === "checkbox" ? control.checked : control.value || null;
    }
  }
  return body;
}

function destination(source, reply) {
  const values = { subject_key: reply?.subject?.split(":")[1], ...reply };
  return source.dataset.then?.replace(/\{(\w+)\}/g, (_, name) => encodeURIComponent(values[name]));
}

async function act(source) {
  if (source.ariaBusy === "true") return;
  if (source.dataset.confirm && !confirm(source.dataset.confirm)) return;
  if ("changesOnly" in source.dataset && !editedControls(source).length) return toast("Nothing was changed");
  // A button beside edited fields must not throw the edits away.
  if (source.form?.matches("[data-changes-only]") && editedControls(source.form).length) {
    return toast("Save your changes first", { error: true });
  }
  source.ariaBusy = "true";
  try {
    const sendsBody = !source.dataset.api.startsWith("DELETE");
    const reply = await call(source.dataset.api, sendsBody ? bodyOf(source) : undefined);
    if (!reply?.problems || !reply.started) {
      const said = source.dataset.done && { details: { summary: source.dataset.done } };
      return refresh(said || reply, destination(source, reply));
    }
    source.reset?.();
    followJob(reply);
  } catch (error) {
    toast(error.message, { error: true });
  }
  source.ariaBusy = null;
}

document.addEventListener("submit", (event) => {
  if (!event.target.dataset.api) return;
  event.preventDefault();
  act(event.target);
});

document.addEventListener("click", (event) => {
  const button = event.target.closest("button[data-api]");
  if (button) act(button);
});
