//go:build unix

package safefile

import (
	"io/fs"
	"os"
	"syscall"
)

func linkCount(file *os.File) (int, error) {
	info, err := file.Stat()
	if err != nil {
		return 0, err
	}
	return int(info.Sys().(*syscall.Stat_t).Nlink), nil
}

func copyOwner(file *os.File, old fs.FileInfo) error {
	stat := old.Sys().(*syscall.Stat_t)
	return file.Chown(int(stat.Uid), int(stat.Gid))
}
