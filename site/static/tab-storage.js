// Values that outlast a reload of this tab. Where storage is forbidden or full, they do not.
function attempt(use) {
  try {
    return use();
  } catch {
    return null;
  }
}

export const keptForTab = (name) => attempt(() => JSON.parse(sessionStorage.getItem(name)));

/** An undefined value forgets the name. */
export function keepForTab(name, value) {
  attempt(() => sessionStorage.removeItem(name));
  if (value !== undefined) attempt(() => sessionStorage.setItem(name, JSON.stringify(value)));
}
