// The key that changes grades leaves the address at once, so that a link which is passed on can only read.
// It is kept for this browser's other tabs, under a name that no other run of `review` has.

const { readKey } = document.body.dataset;

function takeWriteKey() {
  const given = new URLSearchParams(location.search).get("key");
  history.replaceState(history.state, "", `/?read=${readKey}${location.hash}`);
  if (given) localStorage.setItem(`key for ${readKey}`, given);
  return localStorage.getItem(`key for ${readKey}`);
}

const writeKey = takeWriteKey();
document.body.classList.toggle("read-only", !writeKey);
byId("read-only").hidden = Boolean(writeKey);
