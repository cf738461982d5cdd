#include "device/gl/context/context.hpp"

#include <array>
#include <vector>

#include "base/error.hpp"
#include "device/gl/square.hpp"

namespace argand::device::gl {
namespace {

struct Request {
  std::string title;
  Egl::Enum api;
  Egl::Int renderable_bit;
  Egl::Int major_version;
  Egl::Int minor_version;
};

Request request_for(Profile profile) {
  const ProfileFacts facts = facts_of(profile);
  const Egl::Int es_bit = facts.major_version >= 3 ? Egl::opengl_es3_bit : Egl::opengl_es2_bit;
  return {fmt::format("OpenGL {}{}.{}", facts.is_es ? "ES " : "", facts.major_version, facts.minor_version),
          facts.is_es ? Egl::opengl_es_api : Egl::opengl_api, facts.is_es ? es_bit : Egl::opengl_bit,
          facts.major_version, facts.minor_version};
}

/// The choice between OpenGL and ES belongs to the thread, so the caller's is put back.
Egl::Handle create_context(const Egl& egl, Egl::Handle config, const Request& request) {
  const std::string purpose = fmt::format("create an {} context", request.title);
  const std::unique_ptr<const Egl, std::function<void(const Egl*)>> restore(
      &egl, [previous = egl.QueryAPI()](const Egl* library) { library->BindAPI(previous); });
  egl.check(egl.BindAPI(request.api), purpose);
  std::vector<Egl::Int> attributes{Egl::context_major_version, request.major_version};
  // EGL 1.4 does not know the minor version, so it is named only where it matters.
  if (request.minor_version > 0)
    attributes.insert(attributes.end(), {Egl::context_minor_version, request.minor_version});
  // Unless it is asked to tell, a context that has been reset goes on with whatever its memory holds.
  attributes.insert(attributes.end(),
                    {request.api == Egl::opengl_api ? Egl::reset_strategy : Egl::es_reset_strategy,
                     Egl::lose_context_on_reset, Egl::none});
  if (Egl::Handle context = egl.CreateContext(egl.display(), config, nullptr, attributes.data()))
    return context;
  attributes[attributes.size() - 3] = Egl::none;
  return egl.check(egl.CreateContext(egl.display(), config, nullptr, attributes.data()), purpose);
}

/// Null if the current context cannot tell of a reset.
Enum (*find_reset_status(const Api& gl))() {
  const Version version(gl);
  const char* name = version.has(45, 32)                ? "glGetGraphicsResetStatus"
                     : version.has("GL_ARB_robustness") ? "glGetGraphicsResetStatusARB"
                     : version.has("GL_EXT_robustness") ? "glGetGraphicsResetStatusEXT"
                                                        : nullptr;
  return name == nullptr ? nullptr : reinterpret_cast<Enum (*)()>(gl.driver.find(name));
}

Profile profile_of(const Version& version, bool computes) {
  if (computes) return version.is_es() ? Profile::es31 : Profile::gl43;
  return !version.is_es() ? Profile::gl3 : version.has(30, 30) ? Profile::es3 : Profile::es2;
}

}  // namespace

Context::Context(Driver::Lookup lookup, bool computes)
    : api_(std::move(lookup)),
      host_(std::make_unique<Host>(api_, computes)),
      profile_(profile_of(host_->version(), computes)) {}

Context::Context(Profile profile)
    : egl_(&Egl::get()),
      api_([this, profile](const char* name) { return egl_->gl_function(name, facts_of(profile).is_es); }),
      profile_(profile) {
  const Request request = request_for(profile);
  const Egl& egl = *egl_;
  const bool needs_surface =
      !lists_extension(egl.QueryString(egl.display(), Egl::extensions), "EGL_KHR_surfaceless_context");

  const std::array wanted{Egl::renderable_type, request.renderable_bit, Egl::surface_type,
                          needs_surface ? Egl::pbuffer_bit : 0, Egl::none};
  Egl::Handle config = nullptr;
  Egl::Int count = 0;
  egl.check(egl.ChooseConfig(egl.display(), wanted.data(), &config, 1, &count),
            fmt::format("look for {}", request.title));
  if (count == 0) fail(ErrorCode::device_unavailable, "the driver does not offer {}", request.title);

  handle_ = Owned(create_context(egl, config, request), [&egl](Egl::Handle context) {
    if (!egl.fork_guard().is_inherited()) egl.DestroyContext(egl.display(), context);
  });
  if (needs_surface) {
    constexpr std::array size{Egl::width, 1, Egl::height, 1, Egl::none};
    surface_ =
        Owned(egl.check(egl.CreatePbufferSurface(egl.display(), config, size.data()), "create a surface"),
              [&egl](Egl::Handle surface) {
                if (!egl.fork_guard().is_inherited()) egl.DestroySurface(egl.display(), surface);
              });
  }
  const Session gl(*this);
  reset_status_ = find_reset_status(api_);
  if (profile != facts_of(profile).for_draws) return;

  // The state that every draw shares. Dithering would change packed bytes.
  gl->Disable(dither);
  use_square(api_, make_square(api_));
}

std::recursive_mutex& Context::turn() const {
  // Another thread may have held the lock at the fork.
  if (egl_ != nullptr) egl_->fork_guard().check("OpenGL");
  return turn_;
}

Session::Session(const Context& context) : context_(context), lock_(context.turn()) {
  if (context.host_) {
    if (context.sessions_ == 0) context.host_->enter();
    ++context.sessions_;
    return;
  }
  const Egl& egl = *context.egl_;
  previous_ = egl.GetCurrentContext();
  if (previous_ == context.handle_.get()) return;
  previous_display_ = previous_ != nullptr ? egl.GetCurrentDisplay() : egl.display();
  previous_draw_ = egl.GetCurrentSurface(Egl::draw);
  previous_read_ = egl.GetCurrentSurface(Egl::read);
  egl.check(
      egl.MakeCurrent(egl.display(), context.surface_.get(), context.surface_.get(), context.handle_.get()),
      "make its context current; use the device on a thread without a GLX context");
}

void Session::check_not_reset() const {
  // A driver tells of it only until the reset is over, but the context stays lost.
  context_.is_lost_ =
      context_.is_lost_ || (context_.reset_status_ != nullptr && context_.reset_status_() != 0);
  if (context_.is_lost_)
    fail(ErrorCode::device_failure,
         "the GPU was reset, and its arrays are lost; close the device and open it again");
}

Session::~Session() {
  if (context_.host_ && --context_.sessions_ == 0) context_.host_->leave();
  if (context_.host_ || previous_ == context_.handle_.get()) return;
  const Egl& egl = *context_.egl_;
  // If the earlier context has gone meanwhile, ours must still be let go, or no other thread could have it.
  if (egl.MakeCurrent(previous_display_, previous_draw_, previous_read_, previous_) == 0) {
    egl.MakeCurrent(egl.display(), nullptr, nullptr, nullptr);
  }
}

}  // namespace argand::device::gl
