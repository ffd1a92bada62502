package profile

import (
	"path/filepath"

	"flipfire/game/gravity"
	"flipfire/levels"
)

// format1Campaign is the digest of each level that was shipped while format 1 kept records by name.
// Never update it: if a level changes, its old records must stay with the content that they were set on.
var format1Campaign = map[string]gravity.Digest{
	"opposites":           "59760470fd1e67df32d98d7c1f216407",
	"look-up":             "2f994fe58b21ac5035748265e4811bd5",
	"after-you":           "1c6ce435e150810789339c76e6ea8997",
	"the-long-way-over":   "ce2c0ed4d948f6c2bd69878c6b29ae92",
	"glasshouse":          "afac893e2729ca0dee5ea8c48cee4010",
	"hold-the-door":       "788b98ee7e6bf73d3f1df94f51656768",
	"thin-ice":            "750397364514317d87f9751c93f8c603",
	"ferries":             "4ed2670cc7d96c5e48a3aeab33c42588",
	"sawmill":             "6ffbbe38a245eef5e1136e14c51d2e1b",
	"the-well":            "2584a6b222f388e71d0b112c40d0f11b",
	"upstairs-downstairs": "6cfc8c8fbfaad957442945f3a66c04fd",
	"seesaw":              "73916dc2a272739c0984eef18f979ba5",
	"the-press":           "4ca85fa9bb094418db7b3add634cfc66",
	"open-sky":            "d34f74e7906c3bfa3062c43f50f346fa",
	"three-keys":          "54dd66cb736b74656e0d0e21bf04c8d8",
	"two-engines":         "a210bc4d98d00d271ab73fe9e2d4d4a2",
}

// migrateCampaign moves the format 1 records of shipped levels to Records.
func (p *Profile) migrateCampaign() {
	for name, digest := range format1Campaign {
		p.moveRecord(name, digest)
	}
}

// moveRecord merges ByName[name], if it exists, into Records[digest].
func (p *Profile) moveRecord(name string, digest gravity.Digest) {
	if record, found := p.ByName[name]; found {
		record.Level = name
		p.Finish(digest, record)
		delete(p.ByName, name)
	}
}

// Adopt migrates the format 1 records that have the names of these levels to the digests of their
// current content, so that a level that is edited later has no record. Pass only levels that were
// loaded completely from the user's own files. If saving fails, the file keeps the records by name.
func (s *Store) Adopt(own ...gravity.Level) {
	digests := map[string]gravity.Digest{}
	for _, level := range own {
		if _, found := s.ByName[level.Name]; found && len(level.Objects) > 0 {
			digests[level.Name] = gravity.DigestOf(level.Objects)
		}
	}
	if len(digests) == 0 {
		return
	}
	_ = s.Update(func(p *Profile) {
		for name, digest := range digests {
			p.moveRecord(name, digest)
		}
	})
}

// adoptFolder calls Adopt for the playable levels in dir.
func (s *Store) adoptFolder(dir string) {
	var own []gravity.Level
	for name := range s.ByName {
		// A name may have come from another player's host, so it must not be allowed to escape dir.
		if !filepath.IsLocal(name) || filepath.Base(name) != name {
			continue
		}
		if level, err := levels.LoadLevel(filepath.Join(dir, name)); err == nil {
			own = append(own, level)
		}
	}
	s.Adopt(own...)
}
