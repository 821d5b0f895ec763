import { checkOptions, quote } from '../../src/engine/base/index.ts'
import { PART } from '../../src/engine/state/index.ts'
import type { Positions } from '../../src/navigation/base/spot.ts'
import { createStore } from '../../src/navigation/crowd/store.ts'
import { createKernel, KERNELS, MOST_THREADS, type KernelKind } from '../../src/navigation/kernel/host/kernel.ts'
import { checkSharedMemory } from '../../src/navigation/kernel/host/start-worker.ts'
import { Mesh } from '../../src/navigation/mesh/mesh.ts'
import type { NavMesh } from '../../src/navigation/mesh/nav-mesh.ts'
import { navigationOf, type Navigation, type NavigationWorld } from './component.ts'
import { NavigationPart } from './part.ts'

export interface NavigationOptions {
  navMesh: NavMesh
  /** The game's own arrays, which navigation reads and writes. */
  position: Positions
  /** One more than the highest entity id. The length of the position arrays by default. */
  capacity?: number
  /**
   * The kernel that moves the crowd. Both give the same result. By default "wasm", or "reference" where WebAssembly
   * cannot run.
   */
  kernel?: KernelKind
  /** How many threads move the crowd, counting the game's own. 1 by default. Any number gives the same result. */
  threads?: number
}

/**
 * An integer typed array drops fractions, and any typed array ignores writes past its end. A plain array does neither.
 */
function checkAxis(axis: string, values: Positions['z'], capacity: number): void {
  if (!ArrayBuffer.isView(values)) return
  if (!(values instanceof Float32Array || values instanceof Float64Array))
    throw new TypeError(`"position.${axis}" must be a Float32Array, a Float64Array or a plain array.`)
  if (values.length < capacity)
    throw new RangeError(`"position.${axis}" has ${values.length} entries, too few for a "capacity" of ${capacity}.`)
}

function checkKernel(kernel: KernelKind | undefined, threads: number): void {
  if (kernel !== undefined && !KERNELS.includes(kernel))
    throw new RangeError(`"kernel" must be "wasm" or "reference", not ${quote(kernel)}.`)
  if (!(Number.isInteger(threads) && threads >= 1 && threads <= MOST_THREADS))
    throw new RangeError(`"threads" must be a whole number from 1 to ${MOST_THREADS}, not ${quote(threads)}.`)
  if (threads === 1) return
  if (kernel === 'reference') throw new RangeError('Only the kernel "wasm" runs on several "threads".')
  checkSharedMemory()
}

/** Makes the component for one world. Put it on the world as `navigation`. */
export function createNavigation(options: NavigationOptions): Navigation {
  checkOptions('createNavigation', options, ['navMesh', 'position', 'capacity', 'kernel', 'threads'])
  const { navMesh, position, kernel, threads = 1 } = options
  if (!position?.x || !position.y) throw new TypeError('"position" must have an array for each of x and y.')
  const { capacity = position.x.length } = options
  if (!(navMesh instanceof Mesh))
    throw new TypeError('"navMesh" must be a navmesh, such as navMeshFromGrid returns or buildNavMesh resolves to.')
  if (!(Number.isInteger(capacity) && capacity > 0))
    throw new RangeError('Give "capacity", one more than the highest entity id, or position arrays of that length.')
  if (!position.z && navMesh.up === 'y')
    throw new TypeError('Positions without z need a navmesh that was built with up: "z".')
  for (const axis of ['x', 'y', 'z'] as const) checkAxis(axis, position[axis], capacity)
  checkKernel(kernel, threads)
  const store = createStore(navMesh.forWorld(), position, capacity, createKernel(capacity, kernel, threads))
  return Object.assign(store, { [PART]: (world: object, name: string) => new NavigationPart(world, name, store) })
}

/**
 * Ends the worker threads of a world's navigation, which goes on with the game's thread alone. They also end once the
 * world has been garbage collected.
 */
export function stopThreads(world: NavigationWorld): void {
  navigationOf(world).runner.threads?.stop()
}
