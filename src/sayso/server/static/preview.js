// How a file was read. Everything is built from text nodes, so nothing in a file can become markup.

/** `element("p.notice", "text", child)` */
export function element(kind, ...children) {
  const [tag, ...classes] = kind.split(".");
  const made = document.createElement(tag);
  made.classList.add(...classes);
  made.append(...children);
  return made;
}

export function contents({ documents, sentences, values }) {
  const counts = Object.entries({ document: documents, sentence: sentences, value: values }).filter(([, n]) => n);
  return counts.map(([noun, n]) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`).join(", ") || "nothing";
}

export function drawPreview(preview) {
  return [];
}
