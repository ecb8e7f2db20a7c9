package change

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"strings"
	"syscall"

	"onscope/internal/evidence/git"
	"onscope/internal/system/files"
	"onscope/internal/text/locale"
	"onscope/internal/work"
)

// Limits on what is read. A file past one is listed with the reason, and without contents.
const (
	// MaxFile bounds one side of one file.
	MaxFile = 2 << 20
	// MaxChange bounds both sides of all the files of a change, and the copies of a baseline.
	MaxChange = 32 << 20
)

var (
	hugeFile   = locale.T("the file is larger than %d MiB", "檔案超過 %d MiB", "文件超过 %d MiB")
	hugeChange = locale.T("the changed files add up to more than %d MiB", "改動的檔案合計超過 %d MiB", "改动的文件合计超过 %d MiB")
	binary     = locale.T("the file is not text", "不是文字檔", "不是文本文件")
	special    = locale.T("it is a link or a special file", "這是連結或特殊檔案", "这是链接或特殊文件")
	unreadable = locale.T("the file cannot be read: %v", "無法讀取檔案：%v", "无法读取文件：%v")
	notCopied  = locale.T("no copy of the file was kept at the start of the turn", "回合開始時沒有保留這個檔案的副本", "回合开始时没有保留这个文件的副本")
)

// content is one side of a file. The zero content is a file that does not exist.
type content struct {
	exists bool
	text   string
	// unread says why there is no text.
	unread locale.Message
	// link is a symbolic link's target.
	link string
}

func unread(reason locale.Message) content { return content{exists: true, unread: reason} }

func (c content) equals(other content) bool {
	if c.link != "" {
		return c.link == other.link
	}
	return c.exists == other.exists && c.text == other.text && c.unread.IsZero() && other.unread.IsZero()
}

// budget is how many more bytes may be read.
type budget int64

func newBudget() *budget {
	b := budget(MaxChange)
	return &b
}

// decode charges for bytes that were read, and turns them into text.
func (b *budget) decode(data []byte) content {
	// Git's own test for a binary file, made after decoding so that UTF-16 passes.
	const sniffed = 8000
	if strings.ContainsRune(files.Text(data[:min(len(data), sniffed)]), 0) {
		return unread(binary.With())
	}
	*b -= budget(len(data))
	return content{exists: true, text: files.Text(data)}
}

func (b *budget) spent() bool { return *b <= 0 }

// fromDisk reads a file, without following a link. The information is nil if there is no such file.
func (b *budget) fromDisk(path string) (content, fs.FileInfo) {
	info, err := os.Lstat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) || err == nil && info.IsDir():
		return content{}, nil
	case err != nil:
		return unread(unreadable.With(err)), nil
	case !info.Mode().IsRegular():
		found := unread(special.With())
		found.link, _ = os.Readlink(path)
		return found, info
	case info.Size() > MaxFile:
		return unread(hugeFile.With(MaxFile >> 20)), info
	case b.spent():
		return unread(hugeChange.With(MaxChange >> 20)), info
	}
	data, err := files.Read(path, MaxFile)
	if err != nil {
		return unread(unreadable.With(err)), info
	}
	return b.decode(data), info
}

func (b *budget) fromGit(objects *git.Objects, blob git.Blob) content {
	switch {
	case blob.ID == "":
		return content{}
	case b.spent():
		return unread(hugeChange.With(MaxChange >> 20))
	}
	data, err := objects.Blob(blob.ID, MaxFile)
	switch {
	case blob.Special:
		found := unread(special.With())
		found.link = string(bytes.TrimSpace(data))
		return found
	case errors.Is(err, git.ErrTooLarge):
		return unread(hugeFile.With(MaxFile >> 20))
	case err != nil:
		return unread(unreadable.With(err))
	}
	return b.decode(data)
}

// compare describes a file's change, if it has one.
func compare(path string, before, after content) (work.File, bool) {
	file := work.File{Path: path, Status: work.Modified}
	switch {
	case before.equals(after):
		return file, false
	case !before.exists:
		file.Status = work.Added
	case !after.exists:
		file.Status = work.Deleted
	}
	switch {
	case (before.link != "" || !before.exists) && (after.link != "" || !after.exists):
		// A link has no source of its own, so nothing goes unread.
	case !after.unread.IsZero():
		file.Unread = after.unread
	case !before.unread.IsZero():
		file.Unread = before.unread
	default:
		file.Before, file.After = before.text, after.text
	}
	return file, true
}

// closest returns the version from which the fewest lines of after are new.
func closest(after content, versions ...content) content {
	best, fewest := versions[0], -1
	for _, version := range versions {
		if version.equals(after) {
			return version
		}
		known := map[string]bool{}
		for line := range strings.Lines(version.text) {
			known[line] = true
		}
		fresh := 0
		for line := range strings.Lines(after.text) {
			if !known[line] {
				fresh++
			}
		}
		if fewest < 0 || fresh < fewest {
			best, fewest = version, fresh
		}
	}
	return best
}
