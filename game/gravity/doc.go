// Package gravity is the rules of the co-op platformer. It has no clock, I/O or floats, so
// the same inputs give the same game on every machine.
//
// A [World] is a level's objects, and never changes. A [State] is a game in it: two bodies and
// the [Shared] state. [World.Step] advances one body by one tick. Each peer steps only its own
// body and sends its Shared to the other, which calls [Shared.Merge].
//
// Gravity's direction is not stored. It follows from the count of flips, [Shared.Flips], through
// [Launcher.FallDirection]. A player's flip adds one to the count in flip.go, and the counts of
// two peers are merged in merge.go.
package gravity
