// Making decisions: only in `dicegrader review`.

let isSaving = false;

function say(text, tone) {
  for (const status of document.querySelectorAll(".status")) status.replaceChildren(text && prose(`span.${tone}`, text));
}

/** Not DOMParser, since the page's policy refuses markup from strings. */
function fetchPage() {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open("GET", location.href);
    request.responseType = "document";
    request.onloadend = () => (request.status === 200 ? resolve(request.response) : reject(new Error("Reload the page.")));
    request.send();
  });
}

async function refresh() {
  const fresh = await fetchPage();
  const all = (selector) => [...document.querySelectorAll(selector)];
  const place = all("#review article").findIndex((item) => item.contains(document.activeElement));
  const section = document.activeElement.closest("main section")?.id;
  const opened = all("main details.rest[open]").map((details) => details.closest("section").id);
  const scrolled = [window.scrollY, document.querySelector(".scroll").scrollTop, dialog.scrollTop];
  for (const selector of ["header", "main", "#data"]) document.querySelector(selector).replaceWith(fresh.querySelector(selector));
  for (const id of opened) byId(id)?.querySelector("details.rest")?.setAttribute("open", "");
  indexRows();
  followAddress();
  window.scrollTo(window.scrollX, scrolled[0]);
  [document.querySelector(".scroll").scrollTop, dialog.scrollTop] = scrolled.slice(1);
  if (dialog.open) return byId("student-page").focus({ preventScroll: true });
  // The next item takes the place of one that is settled, and the focus with it.
  const items = all("#review article");
  (items[Math.min(place, items.length - 1)] ?? byId(section))?.focus();
}

async function decide(request) {
  if (isSaving) return;
  isSaving = true;
  document.body.ariaBusy = "true";
  say(request.accept || request.refuse ? "Judging the programs that it concerns\u2026" : "Saving\u2026", "info");
  try {
    const options = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(request) };
    const response = await fetch(location.href, options).catch(() => {
      throw new Error("Not saved: dicegrader review has stopped. Start it again, and open the address that it prints.");
    });
    const [problem, field] = [await response.text(), document.activeElement];
    if (response.ok && "comment" in request && shownPage?.key in request.students) byId("decide").reset();
    await refresh().catch((error) => response.ok && Promise.reject(new Error(`Saved. ${error.message}`)));
    if (!response.ok && field.matches("#decide *")) field.focus();
    if (!response.ok) throw new Error(problem);
    say(request.undo ? "Undone." : "Saved. Press u to undo.", "good");
  } catch (error) {
    say(error.message, "bad");
  } finally {
    isSaving = false;
    document.body.ariaBusy = "false";
  }
}

/** A comment that is waiting goes with the score. */
function decideFrom(field) {
  const points = field.name === "comment" ? {} : { [field.name]: field.value };
  decide({ students: { [shownPage.key]: shownPage.work }, comment: byId("comment").value, ...points });
}

byId("decide").addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (button) decideFrom(byId(button.dataset.field));
});

byId("decide").addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing || !event.target.name) return;
  event.preventDefault();
  decideFrom(event.target);
});

dialog.addEventListener("shown", ({ detail }) => {
  // What was typed for one student must never be saved for the next.
  if (detail.isAnother) byId("decide").reset();
  if (detail.isAnother && !isSaving) say("");
  byId("decide").hidden = detail.isPair;
  byId("mending").hidden = !shownPage.repair;
});

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-send]");
  // The second click of a double one would land on the item that has taken this one's place.
  if (button && event.detail < 2) decide(JSON.parse(button.dataset.send));
});

document.addEventListener("keydown", (event) => {
  const key = commandKey(event);
  if (!/^[a-z]$/.test(key) || event.repeat) return;
  const items = [...document.querySelectorAll("#review article")];
  const item = event.target.closest("#review article");
  if ("jk".includes(key) && !dialog.open) {
    const next = item ? items[items.indexOf(item) + (key === "j" ? 1 : -1)] : items[0];
    next?.closest("details")?.setAttribute("open", "");
    return next?.focus();
  }
  const scope = key === "u" ? byId("decided") : dialog.open ? dialog : item;
  const control = [...(scope?.querySelectorAll(`[data-key="${key}"]`) ?? [])].find((each) => !each.closest("[hidden]"));
  if (!control) return;
  event.preventDefault();
  if (control.matches("button")) control.click();
  else control.focus();
});
