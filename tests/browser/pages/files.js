// Files in the folder of the test.

/** @param {string} name */
export async function load(name) {
  const response = await fetch(name);
  if (!response.ok) throw new Error(`cannot load ${name}`);
  return response;
}

/**
 * @param {string} name
 * @param {ArrayBufferView} data
 */
export async function save(name, data) {
  const response = await fetch(name, { method: "PUT", body: data });
  if (!response.ok) throw new Error(`cannot save ${name}`);
}
