// The pages of terms: deciding by key, and telling when a newer list is ready.
import { call, element } from "./api.js";

const POLL_MS = 1000;

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || event.target.matches("input, select")) return;
  const scope = event.target.closest("tr") ?? document.getElementById("decide");
  scope?.querySelector(`[data-term-key="${CSS.escape(event.key)}"]`)?.click();
});

// A list that someone is working through must not change under their hands.
async function awaitList(notice) {
  const job = await call(`GET /api/jobs/${notice.dataset.job}`).catch(() => null);
  if (!job) return;
  if (job.summary === null) return setTimeout(awaitList, POLL_MS, notice);
  if ("wait" in notice.dataset || job.status === "failed") return location.reload();
  notice.replaceChildren("A newer list is ready. ", element("a", { href: location.href }, "Show it"));
}

const notice = document.getElementById("ranking");
if (notice) awaitList(notice);
