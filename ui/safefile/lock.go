package safefile

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

const (
	lockTimeout    = 10 * time.Second
	lockRetryDelay = 5 * time.Millisecond
)

// Lock takes an exclusive advisory lock for the file at path, across processes, until unlock is
// called. It waits for up to lockTimeout. The file need not exist. The lock is a hidden file beside
// it, which unlock removes; one that a killed process left behind is reused.
func Lock(path string) (unlock func(), err error) {
	path, err = Resolve(path)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(context.Background(), lockTimeout)
	defer cancel()
	lock := flock.New(filepath.Join(filepath.Dir(path), "."+filepath.Base(path)+".lock"))
	for {
		_, err := lock.TryLockContext(ctx, lockRetryDelay)
		switch {
		case errors.Is(err, context.DeadlineExceeded):
			return nil, fmt.Errorf("another flipfire has kept %s locked for %v", path, lockTimeout)
		case errors.Is(err, fs.ErrPermission):
			return nil, fmt.Errorf("the folder of %s cannot be written: %w", path, fs.ErrPermission)
		case err != nil:
			return nil, err
		case stillExists(lock):
			return func() { release(lock) }, nil
		}
		_ = lock.Close() // a lock on a removed file excludes nobody, so try again
	}
}

// stillExists reports whether the locked file is the one at its path. The previous holder may
// have removed it after we opened it.
func stillExists(lock *flock.Flock) bool {
	held, heldErr := lock.Stat()
	current, currentErr := os.Stat(lock.Path())
	return heldErr == nil && currentErr == nil && os.SameFile(held, current)
}

// release ignores errors, since a lock file that stays does no harm.
func release(lock *flock.Flock) {
	// On Unix the file must be removed while it is still locked. Windows allows removal only after
	// it is closed.
	err := os.Remove(lock.Path())
	_ = lock.Close()
	if err != nil {
		_ = os.Remove(lock.Path())
	}
}
