import { byId } from './dom.ts'

/** Returns how many threads the URL asks for. The switch restarts the game, whose memory must be made for sharing. */
export function offerThreads(): number {
  const box = byId<HTMLInputElement>('threads')
  box.disabled = !crossOriginIsolated
  if (box.disabled) box.labels![0].title = 'Threads need a server that makes the page cross-origin isolated.'
  box.checked = !box.disabled && new URLSearchParams(location.search).get(box.name) === box.value
  box.addEventListener('change', () => box.form!.requestSubmit())
  return box.checked ? Number(box.value) : 1
}
