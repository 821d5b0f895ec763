const STORAGE_KEY = 'hordetree:dock'
const LEAST_PIXELS = 120
const KEY_STEP_PIXELS = 40

interface DockState {
  isOpen: boolean
  /** Of the window's width. */
  share: number
  /** The editor's, which names its open file. */
  hash: string
}

const STYLE = `
  :host { all: initial; }
  * { position: fixed; z-index: 2147483000; box-sizing: border-box; }
  iframe { inset: 0 0 0 auto; width: var(--width); height: 100%; border: 0; background: #0e131f; }
  div { inset: 0 var(--width) 0 auto; width: 5px; background: #2e3955; cursor: col-resize; touch-action: none; }
  div:hover, div:focus-visible { outline: 0; background: #4d8ef7; }
  button {
    right: calc(var(--width) + 12px); bottom: 10px; padding: 4px 10px; border: 1px solid #2e3955; border-radius: 12px;
    color: #e3e9f7; background: #182033; font: 12px system-ui, sans-serif; opacity: 0.6; cursor: pointer;
  }
  button:hover, button:focus-visible { opacity: 1; }`

/** Adds the button that shows the editor beside the game, since a game in a hidden tab would stand still. */
export function addDock(editorUrl: string): void {
  const host = document.createElement('hordetree-dock')
  const sheet = new CSSStyleSheet()
  sheet.replaceSync(STYLE)
  const root = Object.assign(host.attachShadow({ mode: 'open' }), { adoptedStyleSheets: [sheet] })
  const button = document.createElement('button')
  const frame = Object.assign(document.createElement('iframe'), { title: 'The tree editor' })
  const grip = Object.assign(document.createElement('div'), { role: 'separator', ariaLabel: 'Resize the editor' })
  grip.tabIndex = 0
  const { style } = document.documentElement
  const ownMargin = style.marginRight
  const kept = sessionStorage.getItem(STORAGE_KEY)
  const state = kept ? (JSON.parse(kept) as DockState) : { isOpen: false, share: 0.6, hash: '' }

  function show(): void {
    const { isOpen, share, hash } = state
    // Closing only hides it, so that unsaved edits stay. The editor lets go of the game meanwhile.
    frame.hidden = grip.hidden = !isOpen
    if (isOpen && !frame.src) frame.src = editorUrl + hash
    button.textContent = isOpen ? 'Close the editor' : 'Edit the trees'
    host.style.setProperty('--width', isOpen ? `${share * 100}vw` : '0px')
    style.marginRight = isOpen ? `${share * 100}vw` : ownMargin
  }

  function keep(part: Partial<DockState>): void {
    sessionStorage.setItem(STORAGE_KEY, JSON.stringify(Object.assign(state, part)))
  }

  function change(part: Partial<DockState>): void {
    keep(part)
    show()
    dispatchEvent(new Event('resize'))
  }

  const moveEdgeTo = (x: number): void =>
    change({ share: 1 - Math.max(LEAST_PIXELS, Math.min(innerWidth - LEAST_PIXELS, x)) / innerWidth })

  button.addEventListener('click', ({ detail }) => {
    change({ isOpen: !state.isOpen })
    // With the focus, it would take Space and Enter from the game.
    if (detail > 0) button.blur()
  })
  grip.addEventListener('pointerdown', ({ pointerId }) => grip.setPointerCapture(pointerId))
  grip.addEventListener('pointermove', ({ pointerId, x }) => grip.hasPointerCapture(pointerId) && moveEdgeTo(x))
  grip.addEventListener('keydown', ({ key }) => {
    const direction = Number(key === 'ArrowRight') - Number(key === 'ArrowLeft')
    if (direction !== 0) moveEdgeTo((1 - state.share) * innerWidth + direction * KEY_STEP_PIXELS)
  })
  addEventListener('pagehide', () => frame.src && keep({ hash: frame.contentWindow!.location.hash }))
  root.append(frame, grip, button)
  show()
  document.documentElement.append(host)
}
