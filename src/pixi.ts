export { createSprite, type Sprite } from '../components/sprite.ts'
export { createRenderSystem, type RenderSystemOptions } from '../systems/render/system.ts'
export {
  createNavigationView,
  type NavigationView,
  type NavigationViewOptions,
} from '../systems/navigation-view/view.ts'
