//! Servo on Mesa's software driver, and the pages that are open in it.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::error::Error;
use std::rc::Rc;
use std::thread::{self, Thread};
use std::time::{Duration, Instant};

use dpi::PhysicalSize;
use servo::{
    ConsoleLogLevel, EventLoopWaker, Preferences, RenderingContext, RgbaImage, Servo, ServoBuilder,
    SoftwareRenderingContext, UserContentManager, WebView, WebViewBuilder, WebViewDelegate,
};
use url::Url;

const WINDOW: PhysicalSize<u32> = PhysicalSize::new(800, 450);
/// How long a page may take.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Browser {
    servo: Servo,
    context: Rc<SoftwareRenderingContext>,
}

impl Browser {
    pub fn start() -> Result<Self, Box<dyn Error>> {
        let cryptography = rustls::crypto::aws_lc_rs::default_provider();
        cryptography.install_default().map_err(|_| "a browser has been started already")?;
        let context = SoftwareRenderingContext::new(WINDOW)
            .and_then(|context| context.make_current().map(|()| context))
            .map_err(|error| {
                format!("no software GL context, which needs Mesa's EGL: {error:?}")
            })?;

        let servo = ServoBuilder::default()
            .preferences(Preferences { dom_webgl2_enabled: true, ..Preferences::default() })
            .event_loop_waker(Box::new(Waker(thread::current())))
            .build();
        servo.setup_logging();
        Ok(Self { servo, context: Rc::new(context) })
    }

    /// `script` runs before the page's own.
    pub fn open(&self, url: Url, script: Option<&str>) -> Page<'_> {
        let scripts = UserContentManager::new(&self.servo);
        if let Some(script) = script {
            scripts.add_script(Rc::new(script.into()));
        }
        let events = Rc::new(Events::default());
        let view = WebViewBuilder::new(&self.servo, self.context.clone())
            .user_content_manager(Rc::new(scripts))
            .delegate(events.clone())
            .url(url)
            .build();
        Page { servo: &self.servo, view, events }
    }
}

/// It closes when it is dropped.
pub struct Page<'a> {
    servo: &'a Servo,
    view: WebView,
    events: Rc<Events>,
}

impl Page<'_> {
    /// Runs Servo until `poll` gives something.
    pub fn wait_for<T>(&self, mut poll: impl FnMut() -> Option<T>) -> Result<T, String> {
        let deadline = Instant::now() + PATIENCE;
        while let Some(time_left) = deadline.checked_duration_since(Instant::now()) {
            self.servo.spin_event_loop();
            if let Some(found) = poll() {
                return Ok(found);
            }
            if let Some(reason) = self.events.crash.take() {
                return Err(format!("the page crashed: {reason}"));
            }
            thread::park_timeout(time_left);
        }
        Err(format!("the page did not finish in {} seconds", PATIENCE.as_secs()))
    }

    /// The oldest message on the console that has not been taken yet.
    pub fn take_message(&self) -> Option<String> {
        self.events.console.borrow_mut().pop_front()
    }

    pub fn screenshot(&self) -> Result<RgbaImage, String> {
        let slot = Rc::new(Cell::new(None));
        let filled_slot = slot.clone();
        self.view.take_screenshot(None, move |picture| filled_slot.set(Some(picture)));
        self.wait_for(|| slot.take())?.map_err(|error| format!("no screenshot: {error:?}"))
    }
}

#[derive(Default)]
struct Events {
    console: RefCell<VecDeque<String>>,
    crash: Cell<Option<String>>,
}

impl WebViewDelegate for Events {
    fn notify_new_frame_ready(&self, view: WebView) {
        view.paint();
    }

    fn show_console_message(&self, _: WebView, _: ConsoleLogLevel, message: String) {
        self.console.borrow_mut().push_back(message);
    }

    fn notify_crashed(&self, _: WebView, reason: String, _backtrace: Option<String>) {
        self.crash.set(Some(reason));
    }
}

/// Wakes the thread that waits for a page.
#[derive(Clone)]
struct Waker(Thread);

impl EventLoopWaker for Waker {
    fn clone_box(&self) -> Box<dyn EventLoopWaker> {
        Box::new(self.clone())
    }

    fn wake(&self) {
        self.0.unpark();
    }
}
