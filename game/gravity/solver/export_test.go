package solver

import "context"

// SetMemoryLimit lowers MaxMemory for s, so that a test reaches it quickly.
func (s *Solver) SetMemoryLimit(limit Bytes) { s.memoryLimit = limit }

// Search runs a search to its end, and returns it so that its memory can be measured.
func (s *Solver) Search(ctx context.Context, options Options) (*search, error) {
	search := s.newSearch(options)
	return search, search.run(ctx)
}
