/** Builds and updates elements. Strings only ever become text, never markup. */

export type Child = Element | string | false | undefined | Child[];
type Attributes = Record<string, string | number | boolean | undefined | ((event: MouseEvent) => unknown)>;

function nodes(children: Child[]): (Element | string)[] {
  return children.flatMap((child) => (Array.isArray(child) ? nodes(child) : child || []));
}

function filled<E extends HTMLElement | SVGElement>(element: E, attributes: Attributes, children: Child[]): E {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.onclick = value;
    else if (value !== undefined && value !== false) element.setAttribute(name, String(value));
  }
  element.append(...nodes(children));
  return element;
}

/** An element such as `div.row.wide`. A function among its attributes handles clicks. */
export function h(selector: string, attributes: Attributes = {}, ...children: Child[]): HTMLElement {
  const [tag = "div", ...classes] = selector.split(".");
  return filled(document.createElement(tag), { class: classes.join(" ") || undefined, ...attributes }, children);
}

export function svg(tag: string, attributes: Attributes, ...children: Child[]): SVGElement {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** An element of `index.html`. */
export function byId<E extends HTMLElement = HTMLElement>(id: string): E {
  return document.getElementById(id) as E;
}

/** Gives `parent` these children, but keeps the elements it has, so that focus, clicks and transitions survive. */
export function patch(parent: Element, ...children: Child[]): void {
  const model = document.createElement("div");
  model.append(...nodes(children));
  copyChildren(model, parent);
}

function copyChildren(model: Element, target: Element): void {
  const wanted = [...model.childNodes];
  wanted.forEach((node, index) => {
    const old = target.childNodes[index];
    if (!old) target.append(node);
    else if (old.nodeName !== node.nodeName) old.replaceWith(node);
    else if (node instanceof Element) copyElement(node as HTMLElement, old as HTMLElement);
    else if (old.nodeValue !== node.nodeValue) old.nodeValue = node.nodeValue;
  });
  while (target.childNodes.length > wanted.length) target.lastChild?.remove();
}

function copyElement(model: HTMLElement, target: HTMLElement): void {
  for (const name of target.getAttributeNames()) if (!model.hasAttribute(name)) target.removeAttribute(name);
  for (const { name, value } of model.attributes) {
    if (target.getAttribute(name) !== value) target.setAttribute(name, value);
  }
  target.onclick = model.onclick;
  copyChildren(model, target);
}

/** A click handler that ignores the second click of a double click, which may land on a button that has just come. */
export function singleClick(run: () => unknown): (event: MouseEvent) => unknown {
  return ({ detail }) => detail > 1 || run();
}

export function download(contents: Blob, name: string): void {
  const href = URL.createObjectURL(contents);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
