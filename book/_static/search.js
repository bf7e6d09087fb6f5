// Search the SECTIONS that the build wrote, and list the best first.
const normal = (text) => text.toLowerCase().replace(/[–‑]/g, "-").replaceAll("’", "'");
const query = normal(new URLSearchParams(location.search).get("q") ?? "").trim();
const typed = query.split(/\s+|(?<=\w\w)-/).filter(Boolean);
const stemmer = new Stemmer();
// A word is cut to what it shares with its stem, so "clusters" finds "clustering".
const words = typed.map((word) => {
  const stem = stemmer.stemWord(word);
  return word.startsWith(stem) ? stem : stem.slice(0, -1);
});

function score(section) {
  const [title, text] = [section.title, section.text].map(normal);
  const terms = Object.keys(section.terms).map(normal);
  const count = (word) => `${title} ${terms} ${text}`.split(word).length - 1;
  if (!words.length || !words.every(count)) return 0;
  const heading = title.split("›").pop();
  const weight = section.page.includes("/api/") ? 0.3 : 1; // a lesson comes first
  return weight * (
    100 * terms.includes(query) +
    10 * terms.some((term) => term.includes(query)) +
    (heading.includes(query) ? 10 + (40 * query.length) / heading.length : 0) +
    5 * title.includes(query) +
    5 * text.includes(query) +
    Math.min(...words.map(count)) ** 0.5
  );
}

function listItem({ page, anchor, title, terms, text }) {
  // The pages are in English, so a Chinese term is shown by its English name.
  const english = (word) => terms[Object.keys(terms).find((t) => normal(t).includes(word))];
  const isThere = (word) => normal(title + text).includes(word);
  const marked = words.map((word, i) => [typed[i], word].find(isThere) ?? normal(english(word)));
  const [item, link, quote] = ["li", "a", "p"].map((tag) => document.createElement(tag));
  link.textContent = title;
  link.href = `${page}?highlight=${encodeURIComponent(marked.join(" "))}#${anchor}`;
  const start = text.lastIndexOf(" ", normal(text).indexOf(marked[0]) - 80) + 1;
  quote.textContent = `${start ? "… " : ""}${text.slice(start, start + 220)} …`;
  marked.forEach((word) => _highlightText(quote, word, "highlighted"));
  item.append(link, quote);
  return item;
}

const hits = SECTIONS.map((section) => ({ ...section, score: score(section) }))
  .filter((hit) => hit.score)
  .sort((a, b) => b.score - a.score);
document.querySelector(".bd-search-container input").value = query;
document.querySelector("#search-results ol").append(...hits.map(listItem));
document.querySelector("#search-results p").textContent =
  query && `Sections found: ${hits.length}.`;
