package change

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"strings"
	"syscall"

	"onscope/internal/evidence/git"
	"onscope/internal/read/syntax"
	"onscope/internal/system/files"
	"onscope/internal/text/locale"
	"onscope/internal/work"
)

// content is one side of a file. The zero content is a file that does not exist.
type content struct {
	exists bool
	text   string
	// raw is the file byte for byte, if it was read.
	raw []byte
	// unread says why there is no text, and notText that the file simply has none.
	unread  locale.Message
	notText bool
	// unfetched is set for a version that git knows of and does not have.
	unfetched bool
	// link is a symbolic link's target.
	link string
}

func unread(reason locale.Message) content { return content{exists: true, unread: reason} }

func linkTo(target string) content {
	return content{exists: true, unread: special.With(), notText: true, link: target}
}

func decode(raw []byte) content {
	if isBinary(raw) {
		return content{exists: true, raw: raw, unread: binary.With(), notText: true}
	}
	return content{exists: true, raw: raw, text: files.Text(raw)}
}

// isBinary is git's own test, made after decoding so that UTF-16 passes.
func isBinary(raw []byte) bool {
	const sniffed = 8000
	start := raw[:min(len(raw), sniffed)]
	return bytes.IndexByte(start, 0) >= 0 && strings.ContainsRune(files.Text(start), 0)
}

func (c content) isText() bool { return c.exists && c.unread.IsZero() }

func (c content) isLinkOrAbsent() bool { return c.link != "" || !c.exists }

func (c content) equals(other content) bool {
	switch {
	case c.isLinkOrAbsent():
		return c.link == other.link && c.exists == other.exists
	case c.isText():
		return other.isText() && c.text == other.text
	}
	return c.raw != nil && bytes.Equal(c.raw, other.raw)
}

// charge decodes a file that was read. Only text is kept in the change, and so only text is paid for.
func (b *budget) charge(raw []byte) content {
	found := decode(raw)
	if found.isText() {
		b.bytes -= len(raw)
	}
	return found
}

// fromDisk reads a file, without following a link. The information is nil if there is no such file.
func (b *budget) fromDisk(path string) (content, fs.FileInfo) {
	found, info := b.rawFromDisk(path)
	if found.raw == nil {
		return found, info
	}
	return b.charge(found.raw), info
}

// rawFromDisk is fromDisk, but neither decodes the file nor pays for it.
func (b *budget) rawFromDisk(path string) (content, fs.FileInfo) {
	info, err := os.Lstat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist), errors.Is(err, syscall.ENOTDIR):
		return content{}, nil
	case err != nil:
		return unread(unreadable.With(err)), nil
	case info.IsDir():
		return content{}, nil
	case !info.Mode().IsRegular():
		target, _ := os.Readlink(path)
		return linkTo(target), info
	case info.Size() > MaxFile:
		return unread(hugeFile.With(MaxFile >> 20)), info
	case b.bytes <= 0:
		return unread(hugeChange.With(MaxChange >> 20)), info
	}
	raw, err := files.Read(path, MaxFile)
	if err != nil {
		return unread(unreadable.With(err)), info
	}
	return content{exists: true, raw: raw}, info
}

func (b *budget) fromGit(objects *git.Objects, blob git.Blob) content {
	switch {
	case blob.ID == "":
		return content{}
	case b.bytes <= 0:
		return unread(hugeChange.With(MaxChange >> 20))
	}
	raw, err := objects.Blob(blob.ID, MaxFile)
	switch {
	case blob.Special:
		return linkTo(string(bytes.TrimSpace(raw)))
	case errors.Is(err, git.ErrTooLarge):
		return unread(hugeFile.With(MaxFile >> 20))
	case errors.Is(err, git.ErrNoObject):
		return content{exists: true, unread: notFetched.With(), unfetched: true}
	case err != nil:
		return unread(unreadable.With(err))
	}
	return b.charge(raw)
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
	case before.isLinkOrAbsent() && after.isLinkOrAbsent():
		// A link has no source of its own, so nothing goes unread.
	case !after.unread.IsZero():
		file.Unread = after.unread
		file.NotText = after.notText
	case !before.unread.IsZero():
		file.Unread = before.unread
		file.NotText = before.notText
	default:
		file.Before = before.text
		file.After = after.text
	}
	return file, true
}

// isSource reports whether a path's name is that of a program's source, as opposed to prose, settings or data.
func isSource(path string) bool {
	language := syntax.Detect(path, "")
	return language != nil && !language.Config
}
