// Decisions are saved one after another, in the order that they were made, while the instructor goes on working.

const STOPPED = "dicegrader review has stopped. Start it again, and open the address that it prints.";
const waiting = [];
let turn = Promise.resolve();
let isLeaving = false;
/** They stay on show until all is saved and the instructor does something new. */
let failures = [];
/** The ids of the decisions that this tab has made, and of those that it has undone. */
const madeHere = [];
const undoneHere = [];

function say(text, tone, action) {
  for (const status of document.querySelectorAll(".status")) {
    const latest = text && element(`span.${tone}`, visible(text), action && actionButton(action));
    status.replaceChildren(...failures.map((failure) => prose("span.bad", failure)), latest);
  }
}

/** Not DOMParser, since the page's policy refuses markup from strings. */
function fetchPage() {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open("GET", `/?read=${readKey}`);
    request.responseType = "document";
    request.onloadend = () => (request.status === 200 ? resolve(request.response) : reject(new Error("Reload the page.")));
    request.send();
  });
}

async function refresh() {
  const fresh = await fetchPage();
  if (fresh.getElementById("data").dataset.version === byId("data").dataset.version) return;
  const all = (selector) => [...document.querySelectorAll(selector)];
  const focused = document.activeElement;
  const item = focused.closest("#review article");
  const place = all("#review article").indexOf(item);
  const section = focused.closest("main section")?.id;
  const opened = all("main details.rest[open]").map((details) => details.closest("section").id);
  const scrolled = [window.scrollY, document.querySelector(".scroll").scrollTop, dialog.scrollTop];
  for (const selector of ["header", "main", "#data"]) document.querySelector(selector).replaceWith(fresh.querySelector(selector));
  for (const id of opened) byId(id)?.querySelector("details.rest")?.setAttribute("open", "");
  indexRows();
  followAddress();
  window.scrollTo(window.scrollX, scrolled[0]);
  [document.querySelector(".scroll").scrollTop, dialog.scrollTop] = scrolled.slice(1);
  if (focused.isConnected) return;
  if (dialog.open) return byId("student-page").focus({ preventScroll: true });
  // The next item takes the place of one that is settled, and the focus with it.
  const items = all("#review article");
  const same = items.find((each) => each.dataset.topic === item?.dataset.topic);
  (byId(focused.id) ?? same ?? items[Math.min(place, items.length - 1)] ?? byId(section))?.focus({ preventScroll: !item });
}

/** The answer has `message`, and `saved` unless nothing was. It may then name a `field`, and be a `question`. */
async function post(request) {
  const options = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(request) };
  try {
    const response = await fetch(`/?key=${writeKey}`, options);
    return await response.json();
  } catch {
    return { message: STOPPED };
  }
}

/** `typed` has the `page` and the `values` of a request that came from the form. */
async function carryOut({ request, typed }) {
  say(request.accept || request.refuse ? "Judging the programs that it concerns\u2026" : "Saving\u2026", "info");
  const answer = await post(request.seen ? { ...request, seen: [...request.seen, ...madeHere] } : request);
  // A reload cuts the request off, and the next page sends it again.
  if (!answer.saved && answer.message === STOPPED) await new Promise((resolve) => setTimeout(resolve, 200));
  if (isLeaving) return new Promise(() => {});
  const notShown = await refresh().then(() => "", (error) => error.message);
  if (!answer.saved) {
    failures.push(`Not saved${typed ? ` for ${typed.page.name}` : ""}: ${answer.message}`);
    if (typed) giveBack(typed.page, typed.values, answer);
    return say("");
  }
  (request.undo ? undoneHere : madeHere).push(answer.act);
  if (request.redo && undoneHere.includes(request.redo)) undoneHere.splice(undoneHere.lastIndexOf(request.redo), 1);
  failures.push(...[answer.warning, notShown].filter(Boolean));
  say(answer.message, "good", request.undo ? ["Redo", "y", { redo: answer.act }] : ["Undo", "u", { undo: answer.act }]);
}

function keepWaiting() {
  if (!isLeaving) sessionStorage.setItem(`waiting for ${readKey}`, JSON.stringify(waiting.filter((job) => job.request)));
}

/** `job` is for `carryOut`, or is a function that gives one when its turn has come. */
function enqueue(job) {
  if (!waiting.length) failures = [];
  if (job.request) job.request.id ??= crypto.randomUUID();
  waiting.push(job);
  keepWaiting();
  document.body.ariaBusy = "true";
  turn = turn
    .then(() => (typeof job === "function" ? job() : job))
    .then((due) => due && carryOut(due))
    .catch(reportError)
    .finally(() => {
      waiting.shift();
      keepWaiting();
      document.body.ariaBusy = String(waiting.length > 0);
    });
}

/** "The latest" may still be on its way. If that one was refused, no other is undone in its place. */
function undoLatest() {
  enqueue(() => {
    const button = byId("decided")?.querySelector('[data-key="u"]');
    if (failures.length || !button) return say("Nothing was undone.", "info");
    return { request: JSON.parse(button.dataset.send) };
  });
}

function redoLatest() {
  enqueue(() => (undoneHere.length ? { request: { redo: undoneHere.at(-1) } } : say("There is nothing to redo.", "info")));
}

document.addEventListener("click", (event) => {
  const sent = event.target.closest("[data-send]")?.dataset.send;
  // The second click of a double one would land on the item that has taken this one's place.
  if (sent && event.detail < 2 && !waiting.some((job) => job.sent === sent)) enqueue({ request: JSON.parse(sent), sent });
});

// Another tab, or a regrade, may have changed the class meanwhile.
window.addEventListener("focus", () => (turn = turn.then(refresh).catch(() => {})));
window.addEventListener("beforeunload", (event) => waiting.length && event.preventDefault());
window.addEventListener("pagehide", () => (isLeaving = true));
window.addEventListener("pageshow", (event) => event.persisted && location.reload());
window.addEventListener("load", () => JSON.parse(sessionStorage.getItem(`waiting for ${readKey}`))?.forEach(enqueue));
