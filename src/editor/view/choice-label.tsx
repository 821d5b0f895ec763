import type { ReactNode } from 'react'
import type { Choice } from '../model/palette.ts'
import { Icon } from './icon.tsx'
import { Prose } from './prose.tsx'

/** What a row of the palette or of a picker says. */
export const ChoiceLabel = ({ choice: { look, name, description } }: { choice: Choice }): ReactNode => (
  <>
    <Icon name={look} />
    <b>{name}</b>
    <small>
      <Prose text={description} />
    </small>
  </>
)
