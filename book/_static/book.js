// Pointing at an equation's number, or giving it the focus, shows the equation in place.
const preview = Object.assign(document.createElement("div"), { className: "preview" });

async function showFormula(event) {
  preview.remove();
  const link = event.target.closest?.("a[data-formula]");
  if (!link) return;
  await MathJax.startup.promise;
  preview.replaceChildren(await MathJax.tex2chtmlPromise(link.dataset.formula));
  if (!link.matches(":hover, :focus")) return;
  MathJax.startup.document.clear().updateDocument(); // adds the styles of new symbols
  preview.style = "left: 0";
  document.body.append(preview);
  preview.style.fontSize = `${Math.min(1, preview.clientWidth / preview.scrollWidth)}em`;
  const at = link.getBoundingClientRect();
  const { offsetWidth: width, offsetHeight: height } = preview;
  const left = Math.min(at.left - width / 2, document.body.clientWidth - width - 8);
  preview.style.left = `${Math.max(8, left)}px`;
  preview.style.top = `${at.top > height + 60 ? at.top - height - 6 : at.bottom + 6}px`;
}

document.addEventListener("mouseover", showFormula);
document.addEventListener("focusin", showFormula);
document.addEventListener("scroll", () => preview.remove());

// Setting the formulas moves the text, so go to a link's target again afterwards. For a
// search hit, mark the words and go on to the first one in its section. Sphinx would not
// mark them, since the theme makes each page look like the search page.
addEventListener("load", async () => {
  await window.MathJax?.startup?.promise;
  const [article, target] = ["article", ":target"].map((s) => document.querySelector(s));
  const words = new URLSearchParams(location.search).get("highlight")?.match(/\S+/g);
  words?.forEach((word) => _highlightText(article, word, "highlighted"));
  if (performance.getEntriesByType("navigation")[0]?.type !== "navigate") return;
  const mark = (target?.closest("dl, section") ?? article)?.querySelector(".highlighted");
  (mark ?? target)?.scrollIntoView({ block: mark ? "center" : "start", behavior: "instant" });
});
