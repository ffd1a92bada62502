// Package solver finds a route through a Gravity level by simulating moves under the real rules
// ([Solve]), and plays a route with ordinary inputs ([Follower]). The same world and options always
// give the same route, on every machine.
//
// # The graph
//
// A search of every input on every tick would never end, so the solver looks only at moments when
// both bodies are at rest. A node is such a [RestState], plus which body moves next: the mover. The
// other is the partner. Bodies come to rest on whole columns, so there are few nodes.
//
// An edge is a move: the mover runs, flips, steers in the air and comes to rest again, while the
// partner presses nothing. A route therefore holds at any lag, and one person can play both bodies.
// Two more kinds of step lead out of a node: the mover presses R, or hands over to the partner.
//
// # Finding the edges
//
// The moves out of a node depend only on the mover's situation: its position, physics and fall
// direction, the circuits that are on, and the glass that is broken. generate.go simulates one
// body from there, and forks the simulation wherever a player could usefully change the input. The
// simulations that end alike become one edge, which keeps the quickest scripts of inputs that lead
// there (edge.go, script.go).
//
// That is most of the work, so it is cached (cache.go). Each simulation records which doors,
// bridges and panes it came near, and its result is reused in any situation that agrees on those.
//
// # The partner
//
// A flip makes the partner fall too. That fall is simulated on its own, and a move may flip only if
// the fall ends the same way whenever it begins (partner.go). The mover may hand over only at a few
// kinds of position, such as plates, checkpoints and doors (handover.go). Without that rule the
// search would visit every pair of positions.
//
// # The search
//
// The search is best first (search.go, expand.go). A node's priority is the time taken to reach it,
// plus an estimate from both bodies' distances to the goal, less a bonus for each lever, pane and
// gem. The estimate can be too high, so a route need not be the shortest. A coarse pass, which skips
// deaths and most columns, runs first; only if it fails does a full pass visit every node.
//
// With [Options.Human], an edge is used only if one of its scripts still works when each input
// comes a little early or late (human.go). The search checks just the extremes. Once it reaches the
// goal, it follows the parents back to build the route (trace.go), and checks each move on it in
// full. If one fails, the pass starts again without that edge. Last, [Solver.Solve] plays the whole
// route with a Follower, as proof (replay.go).
//
// # Limits
//
// Work is counted in [Steps] and memory in [Bytes] (memory.go). Neither is measured, so a search
// stops at the same point everywhere. A search can also be run a slice at a time, which is how a
// Follower plans during play without holding up a tick.
package solver
