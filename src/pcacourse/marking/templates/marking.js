"use strict";
const one = (selector) => document.querySelector(selector);
const all = (selector) => [...document.querySelectorAll(selector)];
const grades = () => one("#mark")?.dataset.grades.split(" ") ?? [];
const boxes = () => all(".item [type=checkbox]");
const marker = (sessionStorage.marker ??= Math.random().toString(36).slice(2));
const saves = JSON.parse(sessionStorage.getItem(location.pathname) ?? "[]"); // for undo
let names = false;
let busy = false;

// Inside JupyterLab, follow its theme and not the system's.
const light = frameElement?.ownerDocument.body.dataset.jpThemeLight;
if (light) document.documentElement.style.colorScheme = light === "true" ? "light" : "dark";

/** Ask the server and show its reply. On failure the page stays as it is, and null is returned. */
async function ask(request, failure = "") {
  if (busy) return null;
  busy = true;
  one("main").ariaBusy = true;
  const here = { marker, names, question: one("#queue")?.dataset.question, grade: grades()[0] };
  try {
    const response = await fetch(location.pathname, {
      method: "POST",
      headers: { "X-XSRFToken": xsrf() },
      body: JSON.stringify({ ...here, ...request }),
      signal: AbortSignal.timeout(120_000),
    });
    if (response.status === 403) {
      return warn(`${failure} You are logged out. Log in to Jupyter in another tab, then try again.`);
    }
    const reply = await response.json().catch(() => ({ message: `Server error ${response.status}.` }));
    if (!reply.html) return warn(`${failure} ${reply.message}`, response.status === 409);
    show(reply);
    return reply;
  } catch {
    return warn(`${failure} The server does not answer. What you entered is kept; try again.`);
  } finally {
    busy = false;
    one("main").ariaBusy = false;
  }
}

function xsrf() {
  return document.cookie.match(/\b_xsrf=([^;]*)/)?.[1] ?? document.body.dataset.xsrf;
}

function warn(message, conflict = false) {
  one("#alert span").textContent = message;
  one("#compare").hidden = !conflict;
  one("#alert").hidden = false;
  return null;
}

function say(message) {
  one("#said").textContent = message;
}

function show(reply) {
  const opened = one("#failed")?.open;
  one("main").innerHTML = reply.html;
  one("#alert").hidden = true;
  say(reply.rescored ? `Rescored by the rubric: ${reply.rescored}.` : "");
  const place = new URLSearchParams({ question: one("#queue").dataset.question });
  if (one("#mark")) place.set("grade", grades()[0]);
  history.replaceState(null, "", `?${place}`);
  if (opened && one("#failed")) one("#failed").open = true;
  if (!one("#mark")) return;
  const draft = JSON.parse(localStorage.getItem(draftKey()));
  if (draft) {
    enter(draft);
    if (!reply.rescored) say("This is what you entered earlier. It is not saved yet.");
    if (one("#saved")) one("#saved").hidden = false;
  }
  refresh();
  if (!boxes().length) focusOn("#score");
}

// What is entered stays in the browser until it is saved, through a reload or a crash.
const draftKey = () => `pca-draft-${grades()[0]}`;

function entered() {
  const items = boxes().filter((box) => box.checked).map((box) => box.value);
  return { items, remark: one("#remark").value, score: one("#score").value };
}

function enter({ items, remark, score }) {
  for (const box of boxes()) box.checked = items.includes(box.value);
  one("#remark").value = remark;
  one("#score").value = score ?? "";
}

function changed() {
  refresh();
  localStorage.setItem(draftKey(), JSON.stringify(entered()));
}

function ticked(box) {
  for (const other of box.checked ? boxes() : []) {
    if (other !== box && ("alone" in box.dataset || "alone" in other.dataset)) other.checked = false;
  }
  one("#score").value = ""; // a typed score would hide what the items add up to
  changed();
}

function refresh() {
  const { start, most } = one("#mark").dataset;
  const points = boxes().filter((box) => box.checked).map((box) => +box.dataset.points);
  const sum = Math.min(Math.max(points.reduce((a, b) => a + b, +start), 0), +most);
  one("#score").placeholder = points.length ? +sum.toFixed(4) : "";
  const words = one("#remark").value.toLowerCase().split(/\s+/);
  for (const button of all("#earlier button")) {
    button.hidden = !words.every((word) => button.textContent.toLowerCase().includes(word));
  }
}

function focusOn(selector) {
  one(selector)?.focus();
  if (selector === "#score") one(selector)?.select();
}

/** The number in a field, with a decimal point or comma; NaN if it holds anything else. */
function numberIn(field) {
  const text = field.value.trim().replace(",", ".").replace("−", "-");
  return /^[+-]?(\d+\.?\d*|\.\d+)$/.test(text) ? +text : NaN;
}

async function save() {
  if (!one("#mark")) return one("#onward")?.click();
  const { items, remark, score } = entered();
  const choice = { items, remark: remark.trim(), score: score.trim() ? numberIn(one("#score")) : null };
  if (Number.isNaN(choice.score)) return warn("Not saved. The score is not a number.");
  const [ids, draft, question] = [grades(), draftKey(), one("#queue").dataset.question];
  const points = choice.score ?? one("#score").placeholder;
  const request = { action: "save", grades: ids, seen: one("#mark").dataset.seen, choice };
  const reply = await ask(request, "Not saved.");
  if (!reply) return;
  localStorage.removeItem(draft);
  saves.push({ question, grade: ids[0], before: reply.before, choice });
  say(`Saved ${points}${ids.length > 1 ? ` for ${ids.length} students` : ""}.`);
  keepSaves();
}

async function undo() {
  if (busy) return;
  const last = saves.at(-1);
  if (!last) return say("There is nothing to undo.");
  const reply = await ask({ action: "undo", ...last }, "Not undone.");
  // After a conflict this save can never be undone, and it must not block the earlier ones.
  if (reply || !one("#compare").hidden) saves.pop();
  keepSaves();
  if (!reply) return;
  enter(last.choice);
  changed();
  say("Undone. What you had entered is shown, and is not saved.");
}

function keepSaves() {
  sessionStorage.setItem(location.pathname, JSON.stringify(saves.slice(-50)));
}

function changeRubric(request, field) {
  const points = numberIn(field);
  if (Number.isNaN(points)) return warn("The rubric is not changed. The points are not a number.");
  return ask({ ...request, points }, "The rubric is not changed.");
}

const addItem = () => changeRubric({ action: "item", text: one("#new-text").value }, one("#new-points"));

function reuse(button) {
  one("#remark").value = button.textContent;
  changed();
}

// By the key's place and not its letter, so that they work in a Cyrillic layout.
const KEYS = {
  Enter: save,
  NumpadEnter: save,
  KeyC: () => focusOn("#remark"),
  KeyS: () => focusOn("#score"),
  KeyZ: undo,
  KeyX: () => ask({ action: "skip" }),
  KeyN: () => ((names = !names), ask({ action: "show" })),
  ArrowLeft: () => ask({ action: "step", by: -1 }),
  ArrowRight: () => ask({ action: "step", by: 1 }),
};

/** What a key does where the cursor is; nothing, if it is the browser's to handle. */
function commandFor({ target, key, code, shiftKey }) {
  if (key === "Escape") return () => target.blur();
  if (target.matches("#remark, #earlier button")) {
    const offered = all("#earlier button:not([hidden])");
    const step = { ArrowDown: 1, ArrowUp: -1 }[key];
    const typing = target.id === "remark";
    if (step && (!typing || (step > 0 && target.selectionEnd === target.value.length))) {
      return () => (offered[offered.indexOf(target) + step] ?? one("#remark")).focus();
    }
    if (key === "Enter" && !shiftKey) return () => (typing || reuse(target), save());
    if (typing) return null;
  }
  if (target.matches("#adding input")) return key === "Enter" ? addItem : null;
  if (target.matches(".points")) return key === "Enter" ? () => target.blur() : null;
  // Letters are commands in the score's field too, and so are arrows until a score is being typed.
  if (target.id === "score") {
    const editing = target.selectionEnd - target.selectionStart < target.value.length;
    return editing && code.startsWith("Arrow") ? null : KEYS[code];
  }
  if (key === "Enter" && target.matches(":is(a, button, summary):focus-visible")) return null;
  const digit = code.match(/^(?:Digit|Numpad)(\d)$/)?.[1];
  const box = digit && boxes()[(+digit + 9) % 10];
  return box ? () => ((box.checked = !box.checked), ticked(box)) : KEYS[code];
}

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  const command = commandFor(event);
  // While a request is under way, a key would land on an answer that is about to go.
  if (command || (busy && event.key.length === 1)) event.preventDefault();
  if (command && !busy && !(event.repeat && !event.code.startsWith("Arrow"))) command();
});

document.addEventListener("input", ({ target }) => {
  if (target.matches("[type=checkbox]")) ticked(target);
  else if (target.matches("#remark, #score")) changed();
});

document.addEventListener("change", ({ target }) => {
  if (target.matches(".points")) changeRubric({ action: "points", item: target.dataset.item }, target);
});

document.addEventListener("click", ({ target, detail }) => {
  const button = target.closest("button");
  if (detail) target.closest("button, summary, a")?.blur(); // so that Enter goes on saving
  if (!button) return;
  const { key, question, grade, item } = button.dataset;
  if (key) KEYS[key]();
  else if (item) ask({ action: "step", by: 1, item });
  else if (question) ask({ action: "show", question, grade: null });
  else if (grade || button.id === "compare") ask({ action: "show", grade: grade ?? grades()[0] });
  else if (button.id === "add") addItem();
  else if (button.closest("#earlier")) reuse(button);
});

const asked = new URLSearchParams(location.search);
ask({ action: "show", question: asked.get("question"), grade: asked.get("grade") });
