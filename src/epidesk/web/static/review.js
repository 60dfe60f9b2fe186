// The review queue. The next card is already here, so a key never waits for the server:
// verdicts are saved in order behind it, and the cards to come are replaced by the new ranking.
import { call, element, refresh, toast } from "./api.js";

const CARDS_AHEAD = 10;
const MOST_CARDS = 100;
const NEXT_LISTED = 5;

const byId = (id) => document.getElementById(id);
const { home, topic } = byId("review").dataset;
const verdictButtons = [...document.querySelectorAll("[data-verdict]")];
const note = byId("note");

let current = null;
let upcoming = [];
// What to show once the server has said that nothing more is left.
let finished = null;
let skipped = [];
// A ranking that was asked for before a verdict was saved still holds its card.
const judged = new Set();
const history = [];
let saving = Promise.resolve();
let unsaved = 0;
let loading = false;
let loadAgain = false;

function draw() {
  const waiting = element("div", { className: "empty" }, "Ranking…");
  if (!byId("stage").contains(current)) {
    byId("stage").replaceChildren(current ?? finished ?? waiting);
    note.value = current?.dataset.note ?? "";
    scrollTo(0, 0);
  }
  for (const control of [...verdictButtons, note]) control.disabled = !current;
  byId("skip").disabled = !current || !(upcoming.length || skipped.length);
  byId("back").disabled = !skipped.length;
  byId("undo").disabled = !history.length;
  byId("next").hidden = !upcoming.length;
  byId("next").querySelector("ol").replaceChildren(...upcoming.slice(0, NEXT_LISTED).map(nextLine));
}

function nextLine({ dataset }) {
  const link = element("a", { href: `${home}?item=${dataset.item}`, dir: "auto" }, dataset.line);
  return element("li", {}, element("small", {}, dataset.score), link);
}

function advance() {
  if (!upcoming.length && finished) [upcoming, skipped] = [skipped, []];
  current = upcoming.shift() ?? null;
  draw();
}

function bringBack(card) {
  const isOther = (other) => other && other.dataset.item !== card.dataset.item;
  upcoming = [current, ...upcoming].filter(isOther);
  skipped = skipped.filter(isOther);
  current = card;
  draw();
}

async function fetchCards(query) {
  const response = await fetch(`${home}/cards?${new URLSearchParams(query)}`).catch(() => {
    throw new Error("EpiDesk does not answer. Is it still running?");
  });
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if (!response.ok) throw new Error(page.querySelector("main p")?.textContent ?? response.statusText);
  return page;
}

async function load(query = {}) {
  if (loading) return void (loadAgain = true);
  loading = true;
  try {
    await saving;
    const size = Math.min(CARDS_AHEAD + skipped.length, MOST_CARDS);
    const page = await fetchCards({ size, ...query });
    const cards = [...page.querySelectorAll(".card")];
    const held = new Set([current, ...skipped].map((card) => card?.dataset.item));
    upcoming = cards.filter(({ dataset }) => !judged.has(dataset.item) && !held.has(dataset.item));
    const isAll = cards.length < size || (size === MOST_CARDS && !upcoming.length);
    finished = isAll ? page.getElementById("finished") : null;
    byId("tally").textContent = page.getElementById("tally").textContent;
    if (current) draw();
    else advance();
  } catch (error) {
    toast(error.message, { error: true });
    if (!current) byId("stage").replaceChildren(element("div", { className: "empty" }, error.message));
    loadAgain ||= Boolean(query.item);
  }
  loading = false;
  if (loadAgain) {
    loadAgain = false;
    load();
  }
}

// Runs `work` after all that was asked before it. If it fails, `restore` puts the page back.
function save(work, restore) {
  unsaved += 1;
  saving = saving
    .then(work)
    .catch((error) => {
      restore();
      byId("last").textContent = "";
      toast(`Not saved: ${error.message}`, { error: true });
    })
    .finally(() => (unsaved -= 1));
  load();
}

function decide(path, body, words, takeBack) {
  const step = { card: current, words, takeBack };
  history.push(step);
  byId("last").textContent = `${words}: ${current.dataset.line}`;
  save(
    async () => (step.decision = await call(`POST ${topic}/${path}`, { item: step.card.dataset.item, ...body })),
    () => {
      if (history.includes(step)) history.splice(history.indexOf(step), 1);
      takeBack();
      bringBack(step.card);
    },
  );
}

function judge(button) {
  saveNote();
  const { item } = current.dataset;
  judged.add(item);
  const words = button.firstChild.textContent.trim();
  decide("judgements", { verdict: button.dataset.verdict }, words, () => judged.delete(item));
  advance();
}

function saveNote() {
  const [card, text] = [current, note.value.trim()];
  const before = card?.dataset.note;
  if (!card || text === before) return;
  card.dataset.note = text;
  decide("notes", { note: text }, text ? "Noted" : "Note cleared", () => {
    card.dataset.note = before;
    if (card === current) note.value = before;
  });
  draw();
}

function undo() {
  const step = history.pop();
  step.takeBack();
  bringBack(step.card);
  byId("last").textContent = `Undone: ${step.words.toLowerCase()}`;
  save(
    () => step.decision && call(`POST /api/decisions/${step.decision.key}/undo`),
    () => history.push(step) && draw(),
  );
}

for (const button of verdictButtons) button.addEventListener("click", () => judge(button));
note.addEventListener("change", saveNote);
note.addEventListener("keydown", (event) => event.key === "Enter" && !event.isComposing && note.blur());
byId("undo").addEventListener("click", undo);
byId("back").addEventListener("click", () => bringBack(skipped.at(-1)));
byId("skip").addEventListener("click", () => {
  skipped.push(current);
  advance();
  if (upcoming.length < NEXT_LISTED) load();
});
byId("period")?.addEventListener("change", async ({ target }) => {
  await saving;
  await call(`PATCH ${topic}`, { days: Number(target.value) || null }).then(
    () => refresh(null, home),
    (error) => toast(error.message, { error: true }),
  );
});
addEventListener("beforeunload", (event) => unsaved && event.preventDefault());

const item = new URLSearchParams(location.search).get("item");
load(item ? { item } : {});
