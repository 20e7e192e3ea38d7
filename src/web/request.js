// Calls the server's API with the token that the page's link carries.

// The token leaves the address bar, which may be on a projector.
export const cameByLink = location.hash.length > 1;
if (cameByLink) sessionStorage.token = location.hash.slice(1);
history.replaceState(null, "", location.pathname);
addEventListener("hashchange", () => location.reload());

export async function request(path, body, headers = {}) {
  const method = body === undefined ? "GET" : "POST";
  headers.Authorization = `Bearer ${sessionStorage.token}`;
  const response = await fetch(`api/${path}`, { method, body, headers }).catch(() => {
    throw new Error("The server cannot be reached. What you have typed is still here.");
  });
  if (response.status === 304) return null;
  const reply = await response.json().catch(() => ({ error: `The server answered ${response.status}.` }));
  if (!response.ok) throw Object.assign(new Error(reply.error), { status: response.status });
  return { ...reply, tag: response.headers.get("ETag") };
}
