/** Asks the server that served this page. The page's query goes along, as it may hold the key. */
export async function askServer<Answer>(route: string, request?: RequestInit): Promise<Answer> {
  const response = await fetch(route + location.search, request).catch(() => {
    throw new Error("The editor's server does not answer. Start it again: your edits stay in this page meanwhile.")
  })
  if (!response.ok) throw new Error((await response.text()) || `The server answered with ${response.status}.`)
  return (await response.json()) as Answer
}
