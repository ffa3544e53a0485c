// The keys that decide.

document.addEventListener("keydown", (event) => {
  // No number has a letter, so there the keys that only move to another field still work.
  const isMove = event.target.matches("#decide input") && /^[cdg]$/.test(event.key) && !event.ctrlKey && !event.metaKey;
  const key = isMove ? event.key : commandKey(event);
  if (!key || event.repeat) return;
  const items = [...document.querySelectorAll("#review article")];
  const item = event.target.closest("#review article");
  if ("jk".includes(key) && !dialog.open) {
    const next = item ? items[items.indexOf(item) + (key === "j" ? 1 : -1)] : items[0];
    next?.closest("details")?.setAttribute("open", "");
    return next?.focus();
  }
  if (!writeKey) return;
  if (key === "u") return undoLatest();
  if (key === "y") return redoLatest();
  const controls = (dialog.open ? dialog : item)?.querySelectorAll(`[data-key="${key}"]`) ?? [];
  const control = [...controls].find((each) => !each.closest("[hidden]"));
  if (!control) return;
  event.preventDefault();
  if (control.matches("button")) control.click();
  else control.focus();
});
