export { createSprite, type Sprite } from '../components/sprite.ts'
export { createRenderSystem, type RenderSystemOptions } from '../systems/render.ts'
