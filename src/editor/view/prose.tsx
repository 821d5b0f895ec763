import type { ReactNode } from 'react'

/** A node's or a param's description, which marks names with backticks. */
export const Prose = ({ text }: { text: string }): ReactNode =>
  text.split(/`([^`]+)`/).map((part, index) => (index % 2 === 1 ? <code key={index}>{part}</code> : part))
