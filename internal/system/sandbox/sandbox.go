// Package sandbox starts a command for which the operating system makes some paths unwritable.
//
// It protects those paths and nothing else: the command may still read everything,
// write elsewhere and use the network, as a coding agent's client must.
package sandbox

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"onscope/internal/system/files"
	"onscope/internal/text/locale"
	"onscope/internal/text/plain"
)

// Backend is a means of making paths unwritable.
type Backend string

// The backends.
const (
	Bubblewrap Backend = "bubblewrap"
	Landlock   Backend = "landlock"
	// Seatbelt is macOS's sandbox-exec. It has never been run by this project's tests.
	Seatbelt Backend = "sandbox-exec"
)

// Limits of a sandbox.
const (
	// MaxPaths is how many paths can be protected at once. Each is a mount, and each mount slows the next.
	MaxPaths = 1000
	// StartTimeout bounds the trial start of one backend.
	StartTimeout = 10 * time.Second
)

var (
	unavailable = locale.T("no sandbox can start here (%v)", "這裡無法啟動任何沙箱（%v）", "这里无法启动任何沙箱（%v）")
	unsupported = locale.T("this system has none that onscope supports", "此系統沒有 onscope 支援的沙箱", "此系统没有 onscope 支持的沙箱")
	because     = locale.T("%s: %v", "%s：%v", "%s：%v")
	andAlso     = locale.T("%v; %v", "%v；%v", "%v；%v")
	notFound    = locale.T("%s is not installed", "尚未安裝 %s", "尚未安装 %s")
	tooMany     = locale.T("%d paths are more than the %d that a sandbox can protect; name their folders instead",
		"%d 個路徑超過沙箱可保護的 %d 個上限，請改為指定資料夾", "%d 个路径超过沙箱可保护的 %d 个上限，请改为指定文件夹")
	cannotProtect = locale.T("cannot protect %s: %v", "無法保護 %s：%v", "无法保护 %s：%v")
	noCommand     = locale.T("no command to run", "沒有要執行的指令", "没有要运行的命令")

	mountLimits = locale.T("other folders and the network are not protected",
		"其他資料夾與網路不受保護", "其他文件夹和网络不受保护")
	rootLimits = locale.T("other folders and the network are not protected, and root can still reach the files through /proc or the disk",
		"其他資料夾與網路不受保護，且 root 仍可經由 /proc 或磁碟裝置寫入", "其他文件夹和网络不受保护，且 root 仍可通过 /proc 或磁盘设备写入")
	landlockLimits = locale.T("modes, owners, times and extended attributes are not protected, nor are other folders and the network",
		"權限、擁有者、時間與延伸屬性不受保護，其他資料夾與網路也不受保護", "权限、所有者、时间和扩展属性不受保护，其他文件夹和网络也不受保护")
	seatbeltLimits = locale.T("this backend is untested; other folders and the network are not protected",
		"此後端尚未經過測試；其他資料夾與網路不受保護", "此后端尚未经过测试；其他文件夹和网络不受保护")
)

// Unprotected says what the backend leaves open.
func (b Backend) Unprotected() locale.Message {
	switch {
	case b == Landlock:
		return landlockLimits.With()
	case b == Seatbelt:
		return seatbeltLimits.With()
	case os.Geteuid() == 0:
		return rootLimits.With()
	}
	return mountLimits.With()
}

// Detect returns the best backend that really starts here and refuses a trial write, or an error that says why each failed.
// Given backends, it tries only those: see [Need.Backends].
func Detect(ctx context.Context, only ...Backend) (Backend, error) {
	var failures error
	for _, backend := range platformBackends() {
		if len(only) > 0 && !slices.Contains(only, backend) {
			continue
		}
		err := backend.try(ctx)
		if err == nil {
			return backend, nil
		}
		if err = because.With(backend, err); failures != nil {
			err = andAlso.With(failures, err)
		}
		failures = err
	}
	if failures == nil {
		failures = unsupported.With()
	}
	return "", unavailable.With(failures)
}

func (b Backend) try(ctx context.Context) error {
	dir, err := os.MkdirTemp("", "onscope-sandbox-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	self, err := os.Executable()
	if err != nil {
		return err
	}
	wrapped, err := b.Wrap([]string{self, HelperCommand, trialStep, dir}, dir)
	if err != nil {
		return err
	}
	defer wrapped.Close()
	ctx, cancel := context.WithTimeout(ctx, StartTimeout)
	defer cancel()
	trial := exec.CommandContext(ctx, wrapped.Argv[0], wrapped.Argv[1:]...)
	trial.WaitDelay = time.Second
	output, err := trial.CombinedOutput()
	if string(output) == trialPassed {
		return err
	}
	said := strings.TrimPrefix(plain.Squeeze(string(output)), "onscope: ")
	return errors.New(plain.Line(plain.Clip(cmp.Or(said, fmt.Sprint(trial.ProcessState)), 300)))
}

// Wrapped is a command inside a sandbox. Start Argv as the command itself would be started: its folder,
// environment, streams and terminal pass through, and so does its exit code (128+N after signal N under bubblewrap).
type Wrapped struct {
	Argv []string

	backend Backend
	scratch string
}

// Wrap prepares a command for which the paths, which must exist, are unwritable. Call Close when it has ended.
//
// Under Landlock nothing new can be made directly in a folder above a protected path, such as
// the home folder. Create first whatever the command needs there.
func (b Backend) Wrap(argv []string, paths ...string) (*Wrapped, error) {
	if len(argv) == 0 {
		return nil, noCommand.With()
	}
	// A missing program is reported from here, where the error can still be told from the program's own.
	if _, err := exec.LookPath(argv[0]); err != nil && filepath.Base(argv[0]) == argv[0] {
		return nil, notFound.With(argv[0])
	}
	paths, err := protectable(paths)
	if err != nil {
		return nil, err
	}
	if b == Seatbelt {
		return &Wrapped{Argv: seatbeltCommand(paths, argv), backend: b}, nil
	}
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	wrapped := &Wrapped{backend: b}
	if temp := files.Resolve(os.TempDir()); b == Landlock && slices.ContainsFunc(paths, func(path string) bool { return holds(temp, path) }) {
		if wrapped.scratch, err = os.MkdirTemp(temp, "onscope-"); err != nil {
			return nil, err
		}
	}
	wrapped.Argv = slices.Concat([]string{self, HelperCommand, string(b), wrapped.scratch}, paths, []string{"--"}, argv)
	return wrapped, nil
}

// Signal sends a signal to the command itself. Bubblewrap would not pass it on.
func (w *Wrapped) Signal(started *os.Process, signal os.Signal) error {
	if w.backend == Bubblewrap {
		return signalChild(started, signal)
	}
	return started.Signal(signal)
}

// Close removes the temporary folder that the command may have been given.
func (w *Wrapped) Close() error { return os.RemoveAll(w.scratch) }

// protectable resolves the paths, and drops each that lies within another.
func protectable(paths []string) ([]string, error) {
	resolved := map[string]bool{}
	for _, path := range paths {
		target, err := filepath.Abs(path)
		if err == nil {
			target, err = filepath.EvalSymlinks(target)
		}
		if err != nil {
			return nil, cannotProtect.With(path, err)
		}
		resolved[target] = true
	}
	var outermost []string
	for path := range resolved {
		if !slices.ContainsFunc(ancestors(path), func(dir string) bool { return resolved[dir] }) {
			outermost = append(outermost, path)
		}
	}
	if len(outermost) > MaxPaths {
		return nil, tooMany.With(len(outermost), MaxPaths)
	}
	slices.Sort(outermost)
	return outermost, nil
}

// ancestors returns the folders above a path, nearest first.
func ancestors(path string) []string {
	var dirs []string
	for dir := filepath.Dir(path); dir != path; path, dir = dir, filepath.Dir(dir) {
		dirs = append(dirs, dir)
	}
	return dirs
}

func holds(dir, path string) bool { return slices.Contains(ancestors(path), dir) }
