// Values that outlast a reload of this tab. Where storage is forbidden or full, they do not.
function attempt(use) {
  try {
    return use();
  } catch {
    return null;
  }
}

/** Null unless `isValid`: another version, or another site of this origin, may have used the name. */
export function keptForTab(name, isValid) {
  const value = attempt(() => JSON.parse(sessionStorage.getItem(name)));
  return attempt(() => isValid(value)) ? value : null;
}

/** Gives whether the value was kept. An undefined value forgets the name. */
export function keepForTab(name, value) {
  attempt(() => sessionStorage.removeItem(name));
  return value === undefined || attempt(() => sessionStorage.setItem(name, JSON.stringify(value))) !== null;
}
