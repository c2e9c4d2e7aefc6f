/* ==== Names, signals and mutexes. ==== */

static struct variable *variable_of(struct actor *owner, const char *name)
{
	struct variable *variable = owner->variables;

	while (variable && strcmp(variable->name, name) != 0)
		variable = variable->older;
	return variable;
}

static struct variable *declare(struct actor *owner, const char *name)
{
	struct variable *variable = variable_of(owner, name);

	if (!variable) {
		variable = zeroed(1, sizeof *variable);
		variable->name = name;
		variable->older = owner->variables;
		while (!atomic_compare_exchange_weak(&owner->variables, &variable->older, variable))
			;
	}
	return variable;
}

/* From now on the name stands for this object, or for none if it is NULL. Passes the result on. */
static int define(const char *name, struct object *object, int result)
{
	struct variable *variable = declare(self, name);

	variable->object = object;
	variable->set = true;
	return result;
}

static char *qualified(const char *name)
{
	return self == actors ? text("%s", name) : text("%s.%s", self->plan.name, name);
}

static struct object *named_object(enum kind kind, char *name)
{
	struct object *object = zeroed(1, sizeof *object);

	object->kind = kind;
	object->maker = self;
	object->name = name;
	return object;
}

/* The second object of one name is printed as ep#2. */
static struct object *new_object(enum kind kind, const char *name)
{
	int use = ++declare(self, name)->uses;

	return named_object(kind, qualified(use == 1 ? name : text("%s#%d", name, use)));
}

/* Lists an object for the closing of what the scenario leaves open. */
static struct object *keep(struct object *object)
{
	object->older = newest_object;
	while (!atomic_compare_exchange_weak(&newest_object, &object->older, object))
		;
	return object;
}

static bool is_set(struct actor *owner, const char *name)
{
	struct variable *variable = variable_of(owner, name);

	return variable && variable->set;
}

/* Returns false while another thread may still make the object. */
static bool peek(const char *name, struct object **object)
{
	const char *dot = strchr(name, '.');
	struct actor *owner = !dot && is_set(self, name) ? self : actors;
	bool more_may_come;

	if (dot) {
		size_t length = (size_t) (dot - name);

		while (strncmp(owner->plan.name, name, length) != 0 || owner->plan.name[length])
			owner++;
		name = dot + 1;
	}
	more_may_come = owner != self && (owner == actors ? !set_up : !owner->ended);
	*object = NULL;
	if (!is_set(owner, name))
		return !more_may_come;
	*object = variable_of(owner, name)->object;
	return true;
}

/* The object once it is made, or NULL if it never is. */
static struct object *find(const char *name)
{
	struct object *object;

	while (!peek(name, &object))
		idle();
	return object;
}

/* Returns false if there is a name, and its object is never made. */
static bool find_if_named(const char *name, struct object **object)
{
	*object = name ? find(name) : NULL;
	return *object || !name;
}

void raise_signal(const char *name)
{
	struct variable *variable = declare(actors, name);

	STEER(step_begins, "signals");
	variable->object = named_object(SIGNAL, NULL);
	variable->set = true;
}

void new_mutex(const char *name)
{
	struct object *object = new_object(MUTEX, name);

	pthread_mutex_init(&object->mutex, NULL);
	define(name, object, OK);
}

struct object *lock_mutex(const char *name)
{
	struct object *object = name ? find(name) : NULL;

	if (object) {
		STEER(step_begins, "locks");
		pthread_mutex_lock(&object->mutex);
	}
	return object;
}

struct object *unlock_mutex(struct object *object)
{
	if (object)
		pthread_mutex_unlock(&object->mutex);
	return NULL;
}
