import type { ReactNode } from 'react'

/** Strokes on a grid of 16. */
const PATHS = {
  composite: 'M2 8h4M6 3v10M6 3h8M6 8h8M6 13h8',
  decorator: 'M8 2l6 6-6 6-6-6z',
  action: 'M4.5 2.5l9 5.5-9 5.5z',
  condition: 'M5 5.5a3 3 0 1 1 4.5 2.6C8.5 8.7 8 9.2 8 10.3M8 13.5v.1',
  service: 'M13 8a5 5 0 1 1-1.5-3.5M12 1.5v3.3H8.7',
  subtree: 'M5.5 5.5h8v8h-8zM2.5 10.5v-8h8',
  unknown: 'M8 2.5a5.5 5.5 0 1 0 .01 0z',
  error: 'M8 1.5a6.5 6.5 0 1 0 .01 0zM5.8 5.8l4.4 4.4M10.2 5.8l-4.4 4.4',
  warning: 'M8 2l6.5 11.5h-13zM8 6.5v3M8 11.5v.1',
  undo: 'M6 3L2.5 6.5 6 10M3 6.5h7a3.5 3.5 0 0 1 0 7H8',
  redo: 'M10 3l3.5 3.5L10 10M13 6.5H6a3.5 3.5 0 0 0 0 7h2',
  find: 'M7 2.5a4.5 4.5 0 1 0 .01 0zM10.5 10.5l3.5 3.5',
  tidy: 'M1.5 6.5h4v3h-4zM10.5 2h4v3h-4zM10.5 11h4v3h-4zM5.5 8H8M10.5 3.5H8v9h2.5',
  fit: 'M2 6V2h4M10 2h4v4M14 10v4h-4M6 14H2v-4',
  plus: 'M8 3v10M3 8h10',
  minus: 'M3 8h10',
  more: 'M4.5 6.5L8 10l3.5-3.5',
  back: 'M7 3L2 8l5 5M2.5 8H14',
  sidebar: 'M2 3h12v10H2zM6 3v10',
  download: 'M8 2v8M4.5 7L8 10.5 11.5 7M2.5 13.5h11',
  keys: 'M1.5 4h13v8.5h-13zM4.5 7v.1M8 7v.1M11.5 7v.1M5 10h6',
}

export type IconName = keyof typeof PATHS

export const Icon = ({ name }: { name: IconName }): ReactNode => (
  <svg className="icon" data-icon={name} viewBox="0 0 16 16" aria-hidden>
    <path d={PATHS[name]} />
  </svg>
)
