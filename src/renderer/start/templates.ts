export const formTemplate = (path: string, compact: boolean) => `${path}${compact ? '-compact' : ''}`;

/** Shows one of the screens that `prerender.tsx` put into the page. False if there is none of that name. */
export function showTemplate(root: HTMLElement, name: string): boolean {
  const template = [...document.querySelectorAll('template')].find(({ dataset }) => dataset.name === name);
  if (template) root.replaceChildren(template.content.cloneNode(true));
  return template !== undefined;
}
