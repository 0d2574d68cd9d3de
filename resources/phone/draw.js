// Views describe elements with `h`, and `draw` updates the document in place. An element that
// stays is never made again, so a new page costs no tap under way, no typed text and no focus.

/** Describe an element. A child is a description, a text, a list of them, or false for none. */
export function h(selector, attributes, ...children) {
  const [tag, ...classes] = selector.split(".");
  const { key, class: more, ...rest } = attributes;
  const names = [...classes, more].filter(Boolean).join(" ");
  return { tag, key, attributes: { ...rest, class: names || null }, children };
}

export function button(classes, attributes, ...children) {
  return h(`button.${classes}`, { type: "button", ...attributes }, ...children);
}

const drawn = new WeakMap();

export function draw(parent, ...children) {
  const wanted = identified(children, "");
  const kept = new Map();
  for (const node of [...parent.childNodes]) {
    const identity = drawn.get(node)?.identity;
    if (wanted.has(identity)) kept.set(identity, node);
    else node.remove();
  }
  let place = parent.firstChild;
  for (const [identity, child] of wanted) {
    const node = kept.get(identity) ?? create(child);
    update(node, child);
    drawn.set(node, { identity, attributes: child.attributes });
    if (node === place) place = node.nextSibling;
    else parent.insertBefore(node, place);
  }
}

/** Name each child by its key, or else by its place, which absent children count in. */
function identified(children, path, found = new Map()) {
  children.forEach((child, index) => {
    if (Array.isArray(child)) identified(child, `${path}${index}.`, found);
    else if (child || child === 0) {
      found.set(`${path}${child.tag ?? ""}:${child.key ?? `#${index}`}`, child);
    }
  });
  return found;
}

function create(child) {
  return child.tag ? document.createElement(child.tag) : document.createTextNode("");
}

function update(node, child) {
  if (!child.tag) {
    if (node.textContent !== String(child)) node.textContent = child;
    return;
  }
  const before = drawn.get(node)?.attributes ?? {};
  for (const name of Object.keys({ ...before, ...child.attributes })) {
    const value = child.attributes[name] ?? null;
    if (name.startsWith("on")) node[name] = value;
    else if (name === "value" && child.tag === "input") {
      if (node.value !== value) node.value = value;
    } else if (name === "disabled") node.disabled = Boolean(value);
    else if (value === null) node.removeAttribute(name);
    else if (value !== before[name]) node.setAttribute(name, value);
  }
  draw(node, ...child.children);
}
