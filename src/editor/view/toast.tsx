import { useEffect, useState, type ReactNode } from 'react'
import type { Notice } from '../model/session/state.ts'
import { Icon } from './icon.tsx'

export function Toast({ notice }: { notice: Notice | undefined }): ReactNode {
  const [expired, setExpired] = useState<Notice>()
  useEffect(() => {
    const timer = setTimeout(() => setExpired(notice), notice?.isFault ? 8000 : 3000)
    return () => clearTimeout(timer)
  }, [notice])
  return (
    <div className="toast" role="status" aria-label="Notice">
      {notice && notice !== expired && (
        <p data-fault={notice.isFault}>
          {notice.isFault && <Icon name="error" />}
          {notice.text}
        </p>
      )}
    </div>
  )
}
