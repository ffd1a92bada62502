package safefile

import (
	"io/fs"
	"os"
	"syscall"
)

func linkCount(file *os.File) (int, error) {
	var info syscall.ByHandleFileInformation
	err := syscall.GetFileInformationByHandle(syscall.Handle(file.Fd()), &info)
	return int(info.NumberOfLinks), err
}

// copyOwner does nothing: on Windows a file inherits its access rights from its folder.
func copyOwner(*os.File, fs.FileInfo) error { return nil }
