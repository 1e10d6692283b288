// Typesets formulas and filters results. The pages are whole without it.
"use strict";

for (const formula of window.katex ? document.querySelectorAll(".formula") : []) {
  katex.render("\\displaystyle " + formula.textContent, formula, { throwOnError: false, strict: false });
}

const rows = [...document.querySelectorAll("tr[data-verdict]")];
const form = document.querySelector(".filter");
const methodsOf = (row) => row.dataset.methods.split("\n").filter(Boolean);

function addChoice(name, values) {
  const label = form.appendChild(document.createElement("label"));
  const select = document.createElement("select");
  select.name = name.toLowerCase();
  select.append(new Option("all", ""), ...[...new Set(values)].sort().map((value) => new Option(value, value)));
  label.append(name, select);
  return select;
}

if (form) {
  const verdict = addChoice("Verdict", rows.map((row) => row.dataset.verdict));
  const method = addChoice("Method", rows.flatMap(methodsOf));
  const count = form.appendChild(document.createElement("output"));
  const apply = () => {
    for (const row of rows) {
      row.hidden = !["", row.dataset.verdict].includes(verdict.value) || !["", ...methodsOf(row)].includes(method.value);
    }
    for (const group of document.querySelectorAll(".results")) {
      group.hidden = !group.querySelector("tr[data-verdict]:not([hidden])");
      if (verdict.value || method.value) group.open = true;
    }
    count.value = `${rows.filter((row) => !row.hidden).length} of ${rows.length} results`;
  };
  const wanted = location.hash.slice(1);
  if (rows.some((row) => row.dataset.verdict === wanted)) verdict.value = wanted;
  form.addEventListener("change", apply);
  apply();
}
