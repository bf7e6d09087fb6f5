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

// A search hit opens at its section. Mark the words, and go on to the first one there.
// Sphinx would not mark them, since the theme makes each page look like the search page.
addEventListener("load", async () => {
  const words = new URLSearchParams(location.search).get("highlight")?.match(/\S+/g);
  if (!words) return;
  await window.MathJax?.startup?.promise;
  const article = document.querySelector("article");
  words.forEach((word) => _highlightText(article, word, "highlighted"));
  const section = document.querySelector(":target")?.closest("dl, section") ?? article;
  section.querySelector(".highlighted")?.scrollIntoView({ block: "center" });
});
