// Package safefile saves a user's file so that only its content changes: its symbolic and hard
// links, mode and owner stay, and nothing is left beside it.
package safefile

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/natefinch/atomic"
)

// Write writes content to the file at path, following symbolic links. A new file gets perm, less
// the umask; its folder must exist. A read-only file is refused.
//
// The write is atomic, by renaming a temporary file, unless that would change more than the content:
// a file with other hard links, or whose owner this process cannot set, is overwritten in place.
func Write(path string, content []byte, perm fs.FileMode) error {
	path, err := Resolve(path)
	if err != nil {
		return err
	}
	old, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return replace(path, content, perm, nil)
	case err != nil:
		return err
	case !old.Mode().IsRegular():
		return fmt.Errorf("%s is not a regular file", path)
	}
	linked, err := hasHardLinks(path)
	if err != nil {
		return err
	}
	if !linked {
		if err := replace(path, content, 0o600, old); !errors.Is(err, errCannotKeepOwner) {
			return err
		}
	}
	return overwrite(path, content, old.Size())
}

// Resolve returns the absolute path, free of symbolic links, of the file that writing to path
// would change or create.
func Resolve(path string) (string, error) {
	const maxLinks = 40
	for range maxLinks {
		dir, name := filepath.Split(path)
		dir, err := filepath.EvalSymlinks(dir + ".")
		if err != nil {
			return "", err
		}
		path = filepath.Join(dir, name)
		target, err := os.Readlink(path)
		switch {
		case err != nil && filepath.IsAbs(path): // it is not a link, or does not exist yet
			return path, nil
		case err != nil:
			// Make it absolute and go round again, since the working directory's path may contain links.
			workDir, err := os.Getwd()
			if err != nil {
				return "", err
			}
			path = workDir + string(filepath.Separator) + path
		case filepath.IsAbs(target):
			path = target
		default:
			// Join would remove a ".." that follows a link to a folder.
			path = dir + string(filepath.Separator) + target
		}
	}
	return "", fmt.Errorf("%s is part of a loop of links", path)
}

// hasHardLinks reports whether the file has another name. It fails if the file is not writable.
func hasHardLinks(path string) (bool, error) {
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return false, err
	}
	defer file.Close()
	links, err := linkCount(file)
	return links > 1, err
}

var errCannotKeepOwner = errors.New("the file's owner cannot be kept")

// replace writes a temporary file and renames it to path. The file gets the owner and mode of old,
// unless that is nil.
func replace(path string, content []byte, perm fs.FileMode, old fs.FileInfo) error {
	tempPath := filepath.Join(filepath.Dir(path), ".flipfire-"+rand.Text()+".tmp")
	temp, err := os.OpenFile(tempPath, os.O_WRONLY|os.O_CREATE|os.O_EXCL, perm)
	if err != nil {
		return &fs.PathError{Op: "write", Path: path, Err: errors.Unwrap(err)}
	}
	err = errors.Join(writeTemp(temp, content, old), temp.Close())
	if err == nil {
		err = atomic.ReplaceFile(tempPath, path)
	}
	if err != nil {
		_ = os.Remove(tempPath) // err is the more useful error
	}
	return err
}

// writeTemp gives temp the owner and mode of old, if that is not nil, and then writes and syncs it.
func writeTemp(temp *os.File, content []byte, old fs.FileInfo) error {
	if old != nil {
		if copyOwner(temp, old) != nil {
			return errCannotKeepOwner
		}
		if err := copyMode(temp, old); err != nil {
			return err
		}
	}
	if _, err := temp.Write(content); err != nil {
		return err
	}
	return temp.Sync()
}

// copyMode changes nothing if the modes agree, since file systems with one fixed mode refuse a change.
func copyMode(file *os.File, old fs.FileInfo) error {
	info, err := file.Stat()
	if err != nil || info.Mode() == old.Mode() {
		return err
	}
	return file.Chmod(old.Mode())
}

// overwrite writes content into the existing file. It extends the file first, so that a full disk
// leaves the old content intact.
func overwrite(path string, content []byte, oldSize int64) error {
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	defer file.Close()
	size := int64(len(content))
	overlap := min(size, oldSize)
	if _, err := file.WriteAt(content[overlap:], overlap); err != nil {
		return errors.Join(err, file.Truncate(oldSize))
	}
	if _, err := file.WriteAt(content[:overlap], 0); err != nil {
		return err
	}
	return errors.Join(file.Truncate(size), file.Sync())
}
