/** Puts the recorder and the debugger that a page's main.ts makes on `globalThis`. Call it before the page loads. */
export const exposeRecorder = (page) =>
  page.route('**/main.ts', async (route) => {
    const response = await route.fetch()
    const body = (await response.text()).replace(/const (recorder|debug) = /g, '$&globalThis.$1 = ')
    await route.fulfill({ response, body })
  })

/** How many pixels of two screenshots differ clearly. */
export const countChangedPixels = (page, ...screenshots) =>
  page.evaluate(
    async (pictures) => {
      const [first, second] = await Promise.all(
        pictures.map(async (base64) => {
          const image = await createImageBitmap(await (await fetch(`data:image/png;base64,${base64}`)).blob())
          const pen = new OffscreenCanvas(image.width, image.height).getContext('2d')
          pen.drawImage(image, 0, 0)
          return pen.getImageData(0, 0, image.width, image.height).data
        }),
      )
      let count = 0
      for (let at = 0; at < first.length; at += 4)
        if ([at, at + 1, at + 2].some((channel) => Math.abs(first[channel] - second[channel]) > 40)) count++
      return count
    },
    screenshots.map((screenshot) => screenshot.toString('base64')),
  )
