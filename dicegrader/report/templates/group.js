// One decision for everyone in a list: a mistake, a repair, a review reason, or the rows that the table shows.

/** By the group's target, those who are not ticked. It is kept as a draft is, so that the two stay together. */
const leftOut = JSON.parse(sessionStorage.getItem(`left out for ${readKey}`)) ?? {};

function showGroup(title, members) {
  const target = `${title}: ${members}`;
  const pages = members.map((key) => ({ key, page: dataOf("page", key), isLeftOut: leftOut[target]?.includes(key) })).filter(({ page }) => page);
  const chosen = pages.filter(({ isLeftOut }) => !isLeftOut);
  const row = ({ key, page, isLeftOut }) => {
    const box = withFields(element("input"), { type: "checkbox", checked: !isLeftOut }, { member: key });
    return element("li", element("label", box, " ", visible(page.name), " ", element("span.muted", page.score)));
  };
  const subject = {
    target,
    name: title,
    score: counted(chosen.length, "student"),
    students: Object.fromEntries(chosen.map(({ key, page }) => [key, page.work])),
    canMend: chosen.some(({ page }) => page.repair),
  };
  const summary = element("p.muted", "What you save here is decided for each student who is ticked, and is undone for all at once.");
  show(subject, [summary, element("ul.members", pages.map(row))]);
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-group]");
  if (!button) return;
  const keys = new Set(targetsIn(button.closest("article, [data-list]")).map((each) => fieldsOf(each).student));
  const state = { depth: 1, members: [...keys], list: button.closest("section").id };
  go({ group: button.dataset.group, student: "", beside: "" }, state, "pushState");
});

dialog.addEventListener("change", ({ target: box }) => {
  if (!box.dataset.member) return;
  leftOut[shownPage.target] = [...dialog.querySelectorAll("[data-member]:not(:checked)")].map((each) => each.dataset.member);
  sessionStorage.setItem(`left out for ${readKey}`, JSON.stringify(leftOut));
  followAddress();
  [...dialog.querySelectorAll("[data-member]")].find((each) => each.dataset.member === box.dataset.member).focus();
});
