package editor

import "flipfire/game/gravity"

// isSwitch reports whether kind controls a circuit, as a lever or plate does.
func isSwitch(kind gravity.Kind) bool {
	effect := kind.Spec().Effect
	return effect == gravity.Latches || effect == gravity.Presses
}

// isCounterpart reports whether kind belongs at the other end of a circuit from other: a door or
// bridge for a switch, and a switch for a door or bridge.
func isCounterpart(kind, other gravity.Kind) bool {
	return kind.Spec().HasCircuit && isSwitch(kind) != isSwitch(other)
}

// suggestCircuit returns the circuit for a new object of a kind: the first that has only
// counterparts, or else the first unused one. A lever and the next door are thus linked by default.
func suggestCircuit(objects []gravity.Object, kind gravity.Kind) gravity.Circuit {
	var hasCounterpart, hasSameRole [gravity.MaxCircuits]bool
	for _, o := range objects {
		if isCounterpart(o.Kind, kind) {
			hasCounterpart[o.Circuit] = true
		} else if o.Kind.Spec().HasCircuit {
			hasSameRole[o.Circuit] = true
		}
	}
	for circuit := range gravity.Circuit(gravity.MaxCircuits) {
		if hasCounterpart[circuit] && !hasSameRole[circuit] {
			return circuit
		}
	}
	for circuit := range gravity.Circuit(gravity.MaxCircuits) {
		if !hasCounterpart[circuit] && !hasSameRole[circuit] {
			return circuit
		}
	}
	return 0
}
