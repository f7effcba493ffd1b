package checkpoint

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"

	"github.com/google/uuid"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/format/bundle"
	"github.com/reeve/reeve/internal/format/tfstate"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/codec"
	"github.com/reeve/reeve/internal/model/packed"
)

// Environment is an environment as of one commit, as far as a checkpoint keeps it.
type Environment struct {
	UUID         string
	Revision     int64
	Settings     map[string]string // those that were set
	PausedAgents []string
	// Release is the one that the resources reflect. It is zero before the first.
	Release   model.Release
	Files     map[string][]byte       // the release's, by SHA-256
	Large     map[string]bundle.Large // likewise
	Builds    []model.ProviderBuild
	Resources []model.Resource
	Providers []model.StoredProvider
	Outputs   map[string]model.Output
	Progress  model.Progress
	// Offers holds those that it published. Their consumers are not kept.
	Offers  []model.Offer
	Actions []model.Action // ended ones, in the order of their ends
}

// Bundle returns the release's files.
func (e Environment) Bundle() *bundle.Bundle {
	return &bundle.Bundle{Manifest: e.Release.Manifest, Contents: e.Files, Large: e.Large}
}

// rows is what StateFile holds under the key "reeve", which OpenTofu ignores. The rest of that file cannot
// say which agent has an object, nor hold a host resource. Both are in one file so that deleting it
// deletes all of the state.
type rows struct {
	Settings     map[string]string       `json:"settings,omitempty"`
	PausedAgents []string                `json:"paused_agents,omitempty"`
	Offers       []model.Offer           `json:"offers,omitempty"`
	Status       model.ReleaseStatus     `json:"status,omitempty"`
	Reason       string                  `json:"reason,omitempty"`
	Destroyed    int                     `json:"destroyed,omitempty"`
	Release      model.Release           `json:"release"` // without its variables and its approval
	Providers    []model.StoredProvider  `json:"providers,omitempty"`
	Outputs      map[string]model.Output `json:"outputs,omitempty"`
	Texts        packed.Table            `json:"texts,omitzero"` // the long strings of Resources
	Resources    []model.Resource        `json:"resources,omitempty"`
}

// unexported takes the place of OpenTofu's part of StateFile, for a state that its format cannot hold.
type unexported struct {
	Error   string `json:"error"`
	Serial  int64  `json:"serial"`
	Lineage string `json:"lineage"`
}

// New returns the files of a checkpoint of an environment.
func New(origin Origin, env Environment, metadata map[string]string) (*Checkpoint, error) {
	c := &Checkpoint{Origin: origin, Listing: Listing{Root: env.Release.Manifest.Root}, Contents: map[string][]byte{}, Large: env.Large}
	release := env.Bundle()
	for _, file := range env.Release.Manifest.Files {
		listed := File{Path: ReleaseFolder + file.Path, Size: release.Size(file.SHA256), SHA256: file.SHA256, Executable: file.Executable}
		c.Files = append(c.Files, listed)
		if !c.isLarge(listed) {
			c.Contents[listed.Path] = env.Files[file.SHA256]
		}
	}
	encoders := map[string]func() ([]byte, error){
		VariablesFile: func() ([]byte, error) { return encodeVariables(env.Release.Variables) },
		StateFile:     func() ([]byte, error) { return encodeState(env) },
		ActionsFile:   func() ([]byte, error) { return encodeActions(env.Actions) },
	}
	if len(env.Builds) > 0 {
		encoders[SchemasFile] = func() ([]byte, error) { return json.Marshal(env.Builds) }
	}
	for path, encode := range encoders {
		content, err := encode()
		if err != nil {
			return nil, errors.Annotatef(err, "writing %s", path)
		}
		c.put(File{Path: path, Size: int64(len(content)), SHA256: bundle.Sum(content)})
		c.Contents[path] = content
	}
	if err := c.SetMetadata(metadata, nil); err != nil {
		return nil, err
	}
	c.Contents[MetadataFile] = c.metadataContent()
	return c, nil
}

func encodeState(env Environment) ([]byte, error) {
	export, err := tfstate.Write(model.Snapshot{Resources: env.Resources, Providers: env.Providers, Outputs: env.Outputs}, env.UUID, env.Revision)
	if err != nil {
		// The rows still restore, and a destroy must not be refused for want of a checkpoint.
		// With no version, nothing takes the file for a state without resources.
		export.Content, _ = json.MarshalIndent(unexported{err.Error(), env.Revision, env.UUID}, "", "  ") // it always encodes
		export.Content = append(export.Content, '\n')
	}
	// A restore approves nothing, and an approval holds values of data sources.
	env.Release.Variables, env.Release.Approval = nil, model.Approval{}
	var texts packed.Table
	env.Resources = slices.Clone(env.Resources)
	for i := range env.Resources {
		if r := &env.Resources[i]; r.HasTexts() {
			texts.Detach(r.OwnData()...)
		}
	}
	own, err := json.MarshalIndent(rows{
		Settings: env.Settings, PausedAgents: env.PausedAgents, Offers: env.Offers,
		Status: env.Progress.Status, Reason: env.Progress.Reason, Destroyed: env.Progress.Destroyed,
		Release: env.Release.WithoutEphemeralValues(), Providers: env.Providers, Outputs: env.Outputs, Texts: texts,
	}, "  ", "  ")
	if err != nil {
		return nil, err
	}
	// The resources are encoded one at a time, since the encoder holds several copies of what it is given.
	parts := [][]byte{bytes.TrimSuffix(export.Content, []byte("\n}\n")), []byte(",\n  \"reeve\": "), bytes.TrimSuffix(own, []byte("\n  }"))}
	before, after := []byte(",\n    \"resources\": [\n      "), ""
	for i := range env.Resources {
		resource, err := json.MarshalIndent(&env.Resources[i], "      ", "  ")
		if err != nil {
			return nil, err
		}
		parts, before, after = append(parts, before, bytes.Clone(resource)), []byte(",\n      "), "\n    ]"
	}
	return slices.Concat(append(parts, []byte(after+"\n  }\n}\n"))...), nil
}

// MemoryToRestore returns about how many bytes more it takes to decode the checkpoint's own files, and to store what they hold.
func (c *Checkpoint) MemoryToRestore() (bytes int64) {
	for _, path := range ownFiles {
		bytes += 2 * int64(len(c.Contents[path]))
	}
	return bytes
}

// Restorable returns the environment that the checkpoint holds. If it cannot be restored, the error is
// errors.NotValid and names a file. The actions and the metadata may have been deleted.
func (c *Checkpoint) Restorable() (env Environment, err error) {
	if err := c.Need(func(path string) bool { return path != ActionsFile && path != MetadataFile }); err != nil {
		return Environment{}, err
	}
	for _, step := range []struct {
		path   string
		decode func(*Checkpoint, *Environment) error
	}{{StateFile, decodeState}, {SchemasFile, decodeSchemas}, {ActionsFile, decodeActions}} {
		if err := recovering(func() error { return step.decode(c, &env) }); err != nil {
			return Environment{}, invalid("%s: %v", step.path, err)
		}
	}
	if env.Release.Variables, err = c.Variables(); err != nil {
		return Environment{}, err
	}
	files, err := c.Bundle()
	if err != nil {
		return Environment{}, err
	}
	if want := env.Release.Manifest; files.Manifest.Root != want.Root || !slices.Equal(files.Manifest.Files, want.Files) {
		return Environment{}, invalid("the files in %s are not those of the release that %s describes", ReleaseFolder, StateFile)
	}
	env.Files, env.Large = files.Contents, files.Large
	return env, nil
}

// Bundle returns the release's files.
func (c *Checkpoint) Bundle() (*bundle.Bundle, error) {
	if err := c.Need(IsConfiguration); err != nil {
		return nil, err
	}
	b := &bundle.Bundle{Manifest: c.Manifest(), Contents: map[string][]byte{}, Large: c.Large}
	for _, file := range b.Manifest.Files {
		if content, ok := c.Contents[ReleaseFolder+file.Path]; ok {
			b.Contents[file.SHA256] = content
		}
	}
	return b.Checked()
}

// recovering turns a panic into an error, which is how cty refuses some malformed types.
func recovering(decode func() error) (err error) {
	defer func() {
		if recover() != nil {
			err = errors.New("it holds a malformed value")
		}
	}()
	return decode()
}

func decodeState(c *Checkpoint, env *Environment) error {
	var file struct {
		Serial  int64  `json:"serial"`
		Lineage string `json:"lineage"`
		Rows    *rows  `json:"reeve"`
	}
	// The parser's own message could quote a secret.
	if json.Unmarshal(c.Contents[StateFile], &file) != nil || file.Rows == nil {
		return errors.New("it is missing, or is not the state of a checkpoint")
	}
	r := file.Rows
	*env = Environment{
		UUID: file.Lineage, Revision: file.Serial, Settings: r.Settings, PausedAgents: r.PausedAgents, Offers: r.Offers,
		Release: r.Release, Resources: r.Resources, Providers: r.Providers, Outputs: r.Outputs,
		Progress: model.Progress{Release: r.Release.Number, Status: r.Status, Reason: r.Reason, Destroyed: r.Destroyed, Counts: map[model.Status]int{}},
	}
	const most = 1<<31 - 1 // the API's numbers have 32 bits
	number := r.Release.Number
	validNumber := 0 < number && number < most || number == 0 && len(r.Release.Manifest.Files) == 0
	validSerial := 0 <= file.Serial && file.Serial <= 1<<53
	if !validNumber || !validSerial {
		return errors.New("its serial or its release's number is out of range")
	}
	if _, err := model.ParseSettings(r.Settings); err != nil {
		return err
	}
	for _, agent := range r.PausedAgents {
		if err := model.CheckAgentName(agent); err != nil {
			return err
		}
	}
	for _, offer := range r.Offers {
		if !hclsyntax.ValidIdentifier(offer.Name) {
			return errors.Errorf("%q cannot name an offer", offer.Name)
		}
	}
	ids, addresses := map[model.ResourceID]bool{}, map[model.Address]bool{}
	for i := range r.Resources {
		resource := &r.Resources[i]
		if err := r.Texts.Attach(resource.OwnData()...); err != nil {
			return errors.Annotatef(err, "the resource %q", resource.Address)
		}
		if !isUUID(resource.ID) || resource.Address == "" || ids[resource.ID] || addresses[resource.Address] {
			return errors.Errorf("the resource %q lacks an id and an address of its own", resource.Address)
		}
		ids[resource.ID], addresses[resource.Address] = true, true
		env.Progress.Counts[resource.Status]++
		if resource.Current != nil {
			if _, err := codec.Decode(resource.Current.State.Value); err != nil {
				return errors.Errorf("the object of %s cannot be decoded", resource.Address)
			}
		}
	}
	return nil
}

func isUUID[ID ~string](id ID) bool {
	parsed, err := uuid.Parse(string(id))
	return err == nil && parsed.String() == string(id)
}

func decodeSchemas(c *Checkpoint, env *Environment) error {
	if content, ok := c.Contents[SchemasFile]; ok {
		if err := json.Unmarshal(content, &env.Builds); err != nil {
			return err
		}
	}
	missing := maps.Clone(env.Release.Providers)
	for _, build := range env.Builds {
		if build.Schema == nil {
			return errors.Errorf("the schema of %s is empty", build.Source)
		} else if missing[build.Source] == build.Build {
			delete(missing, build.Source)
		}
	}
	if len(missing) > 0 {
		return errors.Errorf("it lacks the schema of %s", tfstate.Enumerate(slices.Sorted(maps.Keys(missing))))
	}
	return nil
}
