package files

import (
	"time"

	"github.com/reeve/reeve/internal/security/seal"
)

// What the tests need of the package's inside. They cannot be in the package, since hosttest imports it.
const (
	ACLName         = aclName
	MaxCopies       = maxCopies
	MaxKeptContent  = maxKeptContent
	MaxShownContent = maxShownContent
)

var (
	DraftName      = draftName
	WriterTimeout  = &writerTimeout
	BeforeExchange = &beforeExchange
)

func (c *Copies) Dir() string              { return c.dir }
func (c *Copies) Key() *seal.Key           { return c.key }
func (c *Copies) ExpireOnce(now time.Time) { c.expireOnce(now) }

// WriteDraft leaves a draft as another writer would have it before its rename.
func WriteDraft(path, content string) (publish func(path string) error, discard func(), err error) {
	d, err := writeDraft(path, version{content: []byte(content), access: access{unmanaged, unmanaged, unmanaged}})
	return d.publish, d.discard, err
}
