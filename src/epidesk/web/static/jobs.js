// Background work: a line in the header while any runs, and the list on pages that have one.
import { call, element, refresh, toast } from "./api.js";

const POLL_MS = 700;
const BADGES = { waiting: "", running: "warning", done: "good", failed: "error" };
const followed = new Set();
let timer;
let listed;

function progressOf(job) {
  if (job.status === "waiting") return "Waiting";
  const total = job.total ? ` of ${job.total.toLocaleString("en")}` : "";
  return job.done ? `${job.stage}: ${job.done.toLocaleString("en")}${total}` : job.stage;
}

function row(job) {
  const text = element("div", {}, element("strong", {}, job.title), " ", job.summary ?? progressOf(job));
  text.append(" ", element("span", { className: "facts" }, job.started.slice(0, 16).replace("T", " ")));
  if (job.problems.length) {
    const problems = job.problems.map((problem) => element("li", {}, problem));
    text.append(element("ul", { className: "danger" }, ...problems));
  }
  const badge = element("span", { className: `badge ${BADGES[job.status]}` }, job.status);
  if (job.status !== "running") return element("li", {}, text, badge);
  const bar = element("progress", job.total ? { max: job.total, value: job.done } : {});
  bar.ariaLabel = job.title;
  return element("li", {}, text, bar);
}

function showList(jobs) {
  const section = document.getElementById("jobs");
  if (!section || listed === JSON.stringify(jobs)) return;
  listed = JSON.stringify(jobs);
  section.hidden = !jobs.length;
  section.querySelector("ul").replaceChildren(...jobs.map(row));
}

function announce(job) {
  const message = [job.summary, job.problems[0]].filter(Boolean).join(". ");
  if (document.querySelector("[data-reload-after-jobs]")) refresh({ details: { summary: message } });
  else toast(message, { error: job.status === "failed" });
}

export async function watchJobs() {
  const jobs = await call("GET /api/jobs").catch(() => null);
  if (!jobs) return;
  const active = jobs.filter((job) => job.summary === null);
  active.forEach((job) => followed.add(job.key));
  jobs.filter((job) => job.summary !== null && followed.delete(job.key)).forEach(announce);
  const line = document.getElementById("activity");
  line.hidden = !active.length;
  if (active.length) line.textContent = `${active.at(-1).done ? progressOf(active.at(-1)) : active.at(-1).title}…`;
  showList(jobs);
  clearTimeout(timer);
  if (active.length) timer = setTimeout(watchJobs, POLL_MS);
}

export async function followJob(job) {
  followed.add(job.key);
  toast(`Started: ${job.title}`);
  await watchJobs();
  document.querySelector("#jobs li")?.scrollIntoView({ block: "nearest" });
}
