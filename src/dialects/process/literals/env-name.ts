/** A process or variable name as part of an environment variable's: `apiURL` gives `API_URL`. */
export function envName(name: string): string {
  return name
    .replace(/(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g, "_")
    .replace(/[^A-Za-z0-9]+/g, "_")
    .toUpperCase();
}
